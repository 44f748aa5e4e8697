// Reports end up in CI logs and bug reports, so credentials are masked wherever text leaves subport.
// Every repetition is bounded, since a line of a diff can be megabytes long.

/** Tokens that their issuers give a prefix. The first group is the prefix, which says what kind of token it is. */
const ISSUED_TOKENS = [
  /(gh[pousr]_|github_pat_)\w{20,4000}/,
  /(glpat-|xox[a-z]-|xapp-|AIza|pypi-|ya29\.)(?=[\w-]{0,80}\d)[\w-]{20,4000}/,
  // An unbroken run tells a key from a name such as `sk-learn-pipeline-engineer`.
  /([sr]k[-_])(?=[\w-]{0,80}[A-Za-z\d]{20})[\w-]{20,4000}/,
  /(npm_|hf_|gsk_|xai-|pplx-|tvly-|ntn_|lin_api_|sbp_|dop_v1_)[A-Za-z\d]{30,4000}/,
  /(AKIA|ASIA)[A-Z\d]{16}/,
  /\b(eyJ)[\w-]{10,4000}\.[\w-]{10,4000}\.[\w-]{10,4000}/,
].map(({ source }) => new RegExp(String.raw`(?<![A-Za-z\d-])${source}`, 'g'));

const SECRET_NAME = String.raw`(?:token|secret|passw(?:or)?d|(?:api|access|private|secret)[-_]?key|[_-]key|\bkey|authorization|credentials?)`;
const SCHEME = '(?:(?:Bearer|Basic|token) )?';
/** The start of the next line of a YAML list or block, which a diff may have marked. */
const NEXT_LINE = String.raw`(?:\r\n?|\n)[+-]?[ \t]{1,40}`;
const WORD = String.raw`[^\s"'\x60,;&|(){}[\]\\]{8,4000}`;

/** Values that only their surroundings show to be secret. The first group is what leads up to the value. */
const LABELLED_VALUES = [
  String.raw`(${SECRET_NAME}\\?["']?(?::[ \t]{0,40}|[ \t]{1,40}=[ \t]{0,40})\\?"${SCHEME})[^"\\\r\n]{8,4000}`,
  String.raw`(${SECRET_NAME}["']?(?::[ \t]{0,40}|[ \t]{1,40}=[ \t]{0,40})'${SCHEME})[^'\r\n]{8,4000}`,
  // A bare value must end its entry, or it is the first word of a sentence.
  String.raw`(${SECRET_NAME}["']?:(?:[ \t]{1,40}|(?: [>|]-?)?${NEXT_LINE})${SCHEME})(?![\w-]+:\s)${WORD}(?= ?(?:[,}\]"'\x60#\r\n]|$))`,
  String.raw`(${SECRET_NAME}=\\?["']?)${WORD}`,
  String.raw`((?<![\w-])--[\w-]{0,40}?${SECRET_NAME}\\?["']?(?:,? |,|,?${NEXT_LINE}(?:- )?)\\?["']?)(?!-)${WORD}`,
  String.raw`(\b(?:Bearer|Authorization: ?Basic) )(?=[a-z]{0,80}[\d_=-])[\w.~+/=-]{8,4000}`,
].map((source) => new RegExp(source, 'gi'));

/** Over HTTP the user name may itself be the token. */
const URL_CREDENTIALS = /(https?:\/\/|:\/\/[^\s/:@]{0,64}:)[^\s/"'`]{1,300}(?=@[\w[])/gi;
const PRIVATE_KEY = /(-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----)(?:[^-]|-(?!----)){1,16000}/g;
/** A reference to a secret, such as `$TOKEN`, or a dummy value such as `your-key-here`. */
const PLACEHOLDER =
  /^[!<%/~]|^\.\.?\/|\$[{(A-Z_]|\{\{|\{(?:env|file):|your|example|x{4}|dummy|change-?me|placeholder/i;

// Each group of patterns needs one of these. Most text has none, and is spared compiling and running them.
const MAY_HOLD_TOKEN = /(?<![\w-])[\w-]{20}|eyJ/;
const MAY_HOLD_LABEL =
  /(?:token|secret|passw(?:or)?d|key|authorization|credentials?)(?:\\?["']?[ \t]{0,40}[:=]|(?<=--[\w-]{1,60}))|bearer /i;

export function hasIssuedToken(text: string): boolean {
  return ISSUED_TOKENS.some((pattern) => text.search(pattern) !== -1);
}

/** Replaces each credential with asterisks. The length stays the same, so positions in the text still hold. */
export function maskSecrets(text: string): string {
  let masked = text.includes('-----BEGIN ') ? text.replace(PRIVATE_KEY, mask) : text;
  if (MAY_HOLD_TOKEN.test(text)) for (const pattern of ISSUED_TOKENS) masked = masked.replace(pattern, mask);
  if (MAY_HOLD_LABEL.test(text))
    for (const pattern of LABELLED_VALUES) masked = masked.replace(pattern, maskUnlessPlaceholder);
  return text.includes('://') ? masked.replace(URL_CREDENTIALS, maskUnlessPlaceholder) : masked;
}

function mask(match: string, lead: string): string {
  return lead + match.slice(lead.length).replace(/[^\r\n]/g, '*');
}

function maskUnlessPlaceholder(match: string, lead: string): string {
  return PLACEHOLDER.test(match.slice(lead.length)) ? match : mask(match, lead);
}

/** The converted file that was asked for in place of a written one. It must work, so it keeps its secrets. */
const CONTENT_KEY = 'content';

/** A copy of a report with every text masked. */
export function maskReport<T>(report: T): T {
  return JSON.parse(JSON.stringify(report, maskValue));
}

/** A replacer for `JSON.stringify`. */
export function maskValue(key: string, value: unknown): unknown {
  return typeof value === 'string' && key !== CONTENT_KEY ? maskSecrets(value) : value;
}
