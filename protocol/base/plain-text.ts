/** Removes the invisible characters with which a name can reverse the text around it. */
export const plain = (text: string): string => text.replace(/[\u202a-\u202e\u2066-\u2069\u200e\u200f\u061c]/g, "");
