export function SoundBanner(): null {
  return null;
}
