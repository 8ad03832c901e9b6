const CATEGORIES =
  "L Lu Ll Lt Lm Lo M Mn Mc Me N Nd Nl No P Pc Pd Ps Pe Pi Pf Po S Sm Sc Sk So Z Zs Zl Zp Cc Cf Letter".split(
    " ",
  );

const ESCAPES = /\\(?:[pPu]\{[^}]*\}|u\w{4}|.)/gsu;
/** Escapes outside classes, whole classes, and the start of a lookaround or a modifier. */
const ATOMS = /\\.|\[(?:\\.|[^\]\\])*\]|\(\?(?!:|<[^=!])/gsu;

/** Whether a pattern keeps to the part of ECMA-262 that every linear-time engine reads alike. */
export function isPortable(pattern: string): boolean {
  try {
    new RegExp(pattern, "u");
  } catch {
    return false;
  }
  const isLeftOut = (atom: string) => ["\\b", "[]", "[^]", "(?"].includes(atom);
  return (
    !pattern.match(ATOMS)?.some(isLeftOut) && (pattern.match(ESCAPES) ?? []).every(isPortableEscape)
  );
}

function isPortableEscape(text: string): boolean {
  if (/^\\p/i.test(text)) return CATEGORIES.includes(text.slice(3, -1));
  const isSurrogate = /^\\u(\{0*)?d[89a-f]\w\w\}?$/i.test(text);
  return !isSurrogate && !/^\\[1-9kB]/.test(text);
}
