import { deflateRawSync, inflateRawSync } from 'node:zlib';

/**
 * What nearly every record says, so that none has to store it. It is a part of format 2, and must never change: the
 * bodies refer to it by position. Those of format 1 do not refer to it.
 */
const dictionary = Buffer.from(
  '"aria-label":"","aria-expanded":"false","aria-hidden":"true","aria-haspopup":"","aria-selected":"tabindex":"-1' +
    '","title":"","href":"/","placeholder":"","type":"button","noise":[],"waitedMs":0,"status":200,"address":"/"}"n' +
    'odes":[],"targets":1,"count":1,"known":[""],"required":[],"page":{"title":"","address":"/","headings":[""],"as' +
    'ksForPassword":false}},{"capture":{"ancestors":[{"ref":0,"tag":"body","role":"","attrs":{},"classes":[],"capti' +
    'on":"","up":-1},{"ref":0,"tag":"div","role":"","attrs":{"id":""},"classes":[""],"caption":"","up":0}],"element' +
    's":[{"ref":0,"tag":"button","role":"button","attrs":{},"classes":[],"kind":"control","name":"","text":"","labe' +
    'l":"","hasLabel":true,"icon":"","host":0,"context":{"heading":"","dialog":"","landmark":"main","item":{"row":t' +
    'rue,"shape":"div.","texts":[""],"keys":[""]},"rank":[0,1]},"before":"","after":"","box":[0,0,0,0],"visible":tr' +
    'ue,"enabled":true,"editable":false,"clickable":true,"submits":false,"focused":false,"behindDialog":false,"used' +
    '":false,"up":1},{"ref":0,"tag":"span","role":"","attrs":{},"classes":[],"kind":"content","name":""',
);

/** Bodies are some kilobytes of JSON, and shrink to about a fifth. */
export const pack = (body: string): Buffer => deflateRawSync(body, { dictionary });

export const unpack = (packed: Buffer): string => inflateRawSync(packed, { dictionary }).toString();
