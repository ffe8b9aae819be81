const UNKNOWN_AUTHORITY = /SELF_SIGNED|^UNABLE_TO_(VERIFY_LEAF|GET_ISSUER)|^CERT_SIGNATURE_FAILURE$/;

/** Why a server's certificate was refused, with the caller's own remedy. Undefined for any other error. */
export function certificateFault(error: unknown, remedies: { authority: string; name: string }): string | undefined {
  const { code, cert } = (error ?? {}) as { code?: unknown; cert?: { subjectaltname?: string } };
  if (UNKNOWN_AUTHORITY.test(String(code)))
    return `Its certificate is not signed by an authority that is trusted here. ${remedies.authority}`;
  if (code === "ERR_TLS_CERT_ALTNAME_INVALID")
    return `Its certificate is for another name. ${remedies.name} It lists ${cert?.subjectaltname ?? "no names"}.`;
  if (code === "CERT_HAS_EXPIRED" || code === "CERT_NOT_YET_VALID")
    return "Its certificate is not valid today. Renew it, or check this machine's clock.";
  return undefined;
}
