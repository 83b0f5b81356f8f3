/**
 * Guesses the encoding of text that is not Unicode. Misread bytes give rare or lone characters,
 * so runs of common ones tell the encodings apart, even where a file has one short comment.
 * Statistical detectors need far more non-ASCII text than source code has.
 */

interface Guess {
  encoding: string;
  /** What most of its real text looks like. */
  text: RegExp;
  /** And its bytes, where a misreading would look no different as text. */
  bytes?: RegExp;
  /** What real text is sure to hold. */
  holds?: RegExp;
}

const HAN_AND_KANA = /[\u3000-\u30ff\u4e00-\u9fff\uff01-\uff5e]{2,}/g;
/** Chinese bytes read as Hangul too, but seldom as these few of its 2,350 syllables. */
const COMMON_HANGUL =
  /[가각간값같개객거건검것게겠결경계고공과관구권그글금기나내너는능니다단대댓더데도동되된될됩두드든들등디때또라래러레력로록료류르를름리마만메면명모목못무문미및바반받발방배버번법변보복본부분불비사삭상새색생서선설성세션소속수스습시식신실아안않암야어언업없에여역연열영예오완외요용우원위유으은을음의이인일임입있자작잘장재저적전정제조존종주중지진책처청체초최추출치크키타태터테템토통트티파패페포표프플피필하한할함합항해했행현형호화확환회후]/g;

const GUESSES: readonly Guess[] = [
  // Lower-case Russian is often valid GBK too, but common Chinese never reads as such words.
  { encoding: "windows-1251", text: /[\u0410-\u044f][\u0430-\u044f]{2,}/g },
  { encoding: "shift_jis", text: HAN_AND_KANA },
  { encoding: "euc-kr", text: COMMON_HANGUL, holds: /[가-힣]{2}/ },
  { encoding: "euc-jp", text: HAN_AND_KANA, holds: /[\u3041-\u30fc]{3}/ },
  // Each of these two keeps its punctuation and its common characters in one range.
  {
    encoding: "gbk",
    text: HAN_AND_KANA,
    bytes: /([\xa1-\xa3\xb0-\xd7][\xa1-\xfe])|[\x80-\xff]./gs,
  },
  { encoding: "big5", text: HAN_AND_KANA, bytes: /([\xa1-\xc6].)|[\x80-\xff]./gs },
  { encoding: "gbk", text: HAN_AND_KANA },
  { encoding: "windows-1251", text: /[\u0410-\u044f]{3,}/g },
];

const MOST = 0.7;

export function decodeLegacy(bytes: Buffer): string {
  const asUtf8 = bytes.toString();
  if (shareOfText(asUtf8, /[\u0080-\ufffc]+/g) > 0.8) return asUtf8;

  for (const guess of GUESSES) {
    const text = decodeStrictly(bytes, guess.encoding);
    if (text === undefined || guess.holds?.test(text) === false) continue;
    if (guess.bytes && shareOfPairs(bytes, guess.bytes) <= MOST) continue;
    if (shareOfText(text, guess.text) > MOST) return text;
  }
  // Streaming keeps Node 20 and 22 off a fast path that confuses this encoding with Latin-1.
  return new TextDecoder("windows-1252").decode(bytes, { stream: true });
}

export function decodeStrictly(bytes: Buffer, encoding: string): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

function shareOfText(text: string, plausible: RegExp): number {
  const covered = (pattern: RegExp): number => text.length - text.replace(pattern, "").length;
  return covered(plausible) / covered(/[\u0080-\uffff]+/g);
}

/** `pairs` matches every pair of bytes, and captures the common ones. */
function shareOfPairs(bytes: Buffer, pairs: RegExp): number {
  const all = Array.from(bytes.toString("latin1").matchAll(pairs), (pair) => pair[1]);
  return all.filter(Boolean).length / all.length;
}
