/** Text in which no URL has its password. */
export function withoutPasswords(text: string): string {
  return text
    .replace(/(:\/\/[^\s/:@]{0,256}:)[^\s/]{1,1024}@/g, "$1redacted@")
    .replace(/([?&](?:password|authToken)=)[^\s&#"']+/gi, "$1redacted");
}
