/** A credential file is small, and says what it is near its start. */
const SNIFFED_BYTES = 16_384;

/** The formats that credentials are saved in: no extension, or one that says little. */
const SAVED_AS_DATA = /(?:^|\/)\.?[^./]*$|\.(?:json|ya?ml|conf|config|cfg|ini|txt|bak)$/i;

/** How key files open. Checked for every file, whatever its name. */
const KEY_FILE = /^(?:-{4,5} ?BEGIN [A-Z\d ]*PRIVATE KEY|PuTTY-User-Key-File-\d)/;
const KEY_FILE_INITIALS = Buffer.from("-P");

/** A file is of a kind if it has every one of that kind's marks. */
const MARKS: Record<string, readonly RegExp[]> = {
  "Google service account": [/"type"\s*:\s*"service_account"/, /"private_key"\s*:/],
  "Google user login": [/"type"\s*:\s*"authorized_user"/, /"refresh_token"\s*:/],
  "Azure service principal": [/"clientSecret"\s*:/, /"tenantId"\s*:/, /"subscriptionId"\s*:/],
  "AWS login": [/^\[[\w .-]+\]$/m, /^aws_secret_access_key *=/m],
  "Composer login": [/^\{\s*"(?:http-basic|github-oauth|gitlab-token|bearer)"\s*:\s*\{/],
  "Docker login": [/"auths"\s*:\s*\{/, /"auth"\s*:\s*"/],
  "Terraform state": [/"terraform_version"\s*:/, /"lineage"\s*:/],
  kubeconfig: [/^(?:clusters| *"clusters"):/m, /^(?:contexts| *"contexts"):/m, /\bcluster"?:/],
  "key after a blank line": [/^\s+-----BEGIN [A-Z\d ]*PRIVATE KEY/],
};

/** Finds credential files under innocent names. Source files cost one look at one byte. */
export function holdsCredentials(path: string, bytes: Buffer): boolean {
  const mayBeKey = KEY_FILE_INITIALS.includes(bytes[0] ?? 0);
  if (mayBeKey && KEY_FILE.test(bytes.toString("latin1", 0, 64))) return true;
  if (!SAVED_AS_DATA.test(path)) return false;

  const head = bytes.toString("latin1", 0, SNIFFED_BYTES);
  return Object.values(MARKS).some((marks) => marks.every((mark) => mark.test(head)));
}
