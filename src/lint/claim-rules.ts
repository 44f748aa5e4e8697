import { toolName } from '../convert/source-names.js';
import { heldTools } from '../model/access.js';
import type { Agent } from '../model/agent.js';
import { powerOf } from '../model/tool.js';
import { unique } from '../model/values.js';
import { readOnlyClaim } from '../providers/rules/read-only-claim.js';
import type { Place } from '../providers/shared/findings.js';
import { type AgentFile, listedBy } from '../workspace/agent-file.js';

const READ_ONLY = '(?:strictly )?read[- ]?only';
const ROLE =
  '(?:[a-z-]+ ){0,2}(?:(?:sub)?agent|reviewer|auditor|analyst|explorer|researcher|investigator|verifier|assistant|advisor|planner)\\b';
const VERB =
  '(?:modif(?:y|ies|ying)|edit(?:s|ing)?|writ(?:es?|ing)(?: to)?|chang(?:es?|ing)|creat(?:es?|ing)|delet(?:es?|ing)|touch(?:es|ing)?|alter(?:s|ing)?)';
const FILES = '(?:any |the )?(?:source |project )?(?:files?|code(?:base)?|repository|anything)';
/** Creating and deleting alone leave editing open. */
const CHANGE_FILES = `(?:(?!(?:creat|delet)\\w+ ${FILES}|writ\\w+ (?:any )?code)${VERB}(?:,? (?:or )?${VERB})* ${FILES}|mak(?:es?|ing) (?:any )?(?:code |file )?(?:changes|edits))`;
const NOT =
  "(?:never|(?:must|should|will|may|can) ?(?:not|never)|do(?:es)? not|(?:do|does|ca|wo)n['’]t|(?:is |are )?not (?:allowed|permitted) to)";
const REFRAINS = `(?:${NOT} ${CHANGE_FILES}|makes? no (?:changes|edits)|ha(?:s|ve) (?:no write|(?:only )?${READ_ONLY}) access)`;
const MODE = `(?:operates?|runs?|works?|are|is) in (?:a )?${READ_ONLY} mode`;
/** What follows a claim on the whole agent. "Never edit files outside src/" goes on, and is none. */
const END = '(?=\\*{0,2}(?:[.;:!)]|\\s[-—]|$))';

const IN_NAME =
  /(?<![a-z])read[-_ ]?only(?=$|[-_ ](?:[a-z]+[-_ ])?(?:agent|reviewer|auditor|analyst|explorer|researcher)$)/i;
const IN_DESCRIPTION = new RegExp(
  `\\b${READ_ONLY} ${ROLE}|(?:^|[.;:(—] ?|\\b(?:is|are) )${READ_ONLY}${END}|\\b(?:${REFRAINS}|${MODE}|without ${CHANGE_FILES})${END}`,
  'i',
);
/** At the start of a line or a sentence, perhaps as an item of a list or in bold. */
const IN_PROMPT = new RegExp(
  `(?<=^(?:[-*] )?\\*{0,2}|[.:]\\*{0,2} )(?:You (?:are ${READ_ONLY}${END}|are an? ${READ_ONLY} ${ROLE}|(?:${REFRAINS}|${MODE})${END})|(?:Never|Do not|Don't) ${CHANGE_FILES}${END})`,
  'im',
);
const VERB_STEM = '(?:modif|edit|writ|chang|creat|delet|touch|alter|mak)';
/**
 * Most agents have neither "read-only" nor a negated verb, and are spared the slower patterns. Every alternative starts
 * at an `n`, which halves the time of the search.
 */
const HINT = new RegExp(
  `nly(?<=read[-_ ]?only)|(?:never|not?|n['’]t|not (?:allowed|permitted) to) ${VERB_STEM}`,
  'i',
);
/** Only a description makes a claim this way. */
const WITHOUT = new RegExp(`without ${VERB_STEM}`, 'i');
/** Further down, such a sentence is usually about one step of the work. */
const PROMPT_OPENING = 1000;

export function checkClaims(file: AgentFile): void {
  for (const { agent } of listedBy(file)) {
    const claim = agent.remote ? undefined : claimOf(agent);
    if (claim === undefined) continue;
    const tools = editTools(agent);
    if (tools.length === 0) continue;
    file.findings.report(
      readOnlyClaim({ claim, tools: agent.access.allow === 'all' ? 'inherited' : tools }),
      placeOf(claim, file.source.text),
    );
  }
}

function claimOf({ name, description, prompt }: Agent): string | undefined {
  const opening = prompt.slice(0, PROMPT_OPENING);
  const claim =
    (HINT.test(description) || WITHOUT.test(description)
      ? IN_DESCRIPTION.exec(description)?.[0]
      : undefined) ??
    (HINT.test(opening) ? IN_PROMPT.exec(opening)?.[0] : undefined) ??
    (HINT.test(name) ? IN_NAME.exec(name)?.[0] : undefined);
  return claim?.replace(/^\W+/, '');
}

function editTools(agent: Agent): string[] {
  const held = heldTools(agent.access).filter((tool) => powerOf(tool) === 'write' && !('scope' in tool));
  return unique(held.map((tool) => toolName(tool, agent)));
}

/** A claim in a folded description does not stand in the text as it reads. */
function placeOf(claim: string, text: string): Place {
  const start = text.indexOf(claim);
  return start === -1 ? { value: ['description'] } : { start, end: start + claim.length };
}
