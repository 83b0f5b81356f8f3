/** Stop words: common in requests, but never their subject. They are matched whole, not by stem. */
const FILLER = `
a about above actually after again against ago all almost along already also although always am an and
another any anybody anyone anything anyway anywhere are aren around as at be because been before being
below between both but by can cannot could couldn did didn do does doesn doing don done during each
either else enough etc even ever every everybody everyone everything few for from further get gets
getting give gives go goes going gone got had has hasn have haven having he hello her here hers hi him
his how however i if in instead into is isn it its itself just kind let lets like ll lot lots made make
makes making many may maybe me might mine more most much must my myself need needed needs neither never
nice no nobody nor not nothing now of off often ok on once one ones only onto or other others otherwise
our ours out over own per perhaps please possible put quite rather re really right said same say says
see seem seems several shall she should shouldn simply since so some somebody somehow someone something
sometimes somewhere still stuff such sure than thank thanks that the their theirs them themselves then
there these they thing things think this those though through thus to too try under unless until up
upon us ve very via want wanted wants was wasn way ways we well were what whatever when whenever where
whereas wherever whether which while who whoever whom whose why will wish with within without won would
wouldn yes yet you your yours able
aber als auch auf aus bei beim bitte das dass dem den der des ein eine einem einen einer für ich im ist
kann können man mit muss nicht noch oder sein sich sind soll sollen sollte sollten und vom von wenn
werden wir wird zu zum zur
был бы быть во вы да для до должен должна должно должны его если же за из или как ли мне можно мы на
надо не но нужно он она от по пожалуйста при так то что чтобы это
`;

const WORDS = new Set(FILLER.trim().split(/\s+/));

/** Chinese has no spaces, so its filler is cut out before it can pair up with its neighbours. */
const UNSPACED_FILLER = /应该|可以|能够|需要|希望|我们|一个|这个|时候|必须|想要/g;

export function withoutUnspacedFiller(text: string): string {
  return text.replaceAll(UNSPACED_FILLER, " ");
}

export function isFiller(word: string): boolean {
  return WORDS.has(word.toLowerCase());
}
