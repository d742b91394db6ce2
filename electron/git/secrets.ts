const FOLDER = /(^|\/)\.(ssh|gnupg|aws|kube|docker|azure|secrets?)\//;
const TEMPLATE = /(^|[._-])(example|sample|template|dist)(\.\w+)?$/;
const NAMES = [
  /^\.env(rc)?($|[._-])|\.env$|^\.dev\.vars$/,
  /^id_(rsa|dsa|ecdsa|ed25519)[\w-]*$|\.(pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|ovpn)$/,
  /^([._]netrc|\.git-credentials|\.pypirc|\.pgpass|\.htpasswd|\.s3cfg|\.vault-token|kubeconfig)$/,
  /\.(tfvars(\.json)?|tfstate(\.backup)?|secrets?)$/,
  /(^|[._-])(secrets?|credentials?|passwords?|service[_-]?account)([._-][\w.-]*)?\.(json|ya?ml|toml|ini|txt|csv|xml|properties|conf)$/,
  /^\.?(secrets?|credentials?|token)$/,
];

const CONTENTS = [
  /-----BEGIN [A-Z ]*PRIVATE KEY( BLOCK)?-----/,
  /\b(AKIA|ASIA)[0-9A-Z]{16}\b/,
  /\b(gh[pousr]_[A-Za-z0-9]{36}|github_pat_\w{40}|glpat-[\w-]{20}|npm_[A-Za-z0-9]{36}|hf_[A-Za-z0-9]{34})/,
  /\b(sk-(?=[\w-]{0,80}\d)[\w-]{32}|[sr]k_live_[A-Za-z0-9]{20}|xox[abprs]-[\w-]{20}|AIza[\w-]{35})/,
  /_auth(Token)?\s*=\s*["']?[\w+/=-]{8}/,
  // An address with a password in it, unless it is of this machine.
  /:\/\/[^\s:/@]{1,100}:[^\s/@$<{%]{6,200}@(?!localhost\b|127\.0\.0\.1\b)[\w-]+\./,
];

export function hasSecretName(file: string): boolean {
  const lower = file.toLowerCase();
  const name = lower.slice(lower.lastIndexOf('/') + 1);
  return FOLDER.test(lower) || (!TEMPLATE.test(name) && NAMES.some((pattern) => pattern.test(name)));
}

/** Whether it holds a private key, or a token in a well-known format. */
export function holdsSecret(text: string): boolean {
  // In UTF-16 read as bytes, a zero stands beside each ASCII character.
  const plain = text.replaceAll('\0', '');
  return CONTENTS.some((pattern) => pattern.test(plain));
}

/** Hides the rest of each line that gives a value to something named like a password. */
export function withoutPasswords(text: string): string {
  return text.replace(
    /((?:passw(?:or)?d|secret|token|api[_-]?key)\w{0,20}["']?[ \t]*(?::|=)[ \t]*)\S.{5,}/gi,
    '$1[hidden]',
  );
}
