import { words } from './vocabulary';

/** Verbs that say little without their details: two requests to "add" share nothing by that alone. */
export const OPEN_ENDED_ACTIONS = new Set(
  words('create update remove fix implement make move rename show see check explain find try refactor keep put set'),
);

/** Verbs that an instruction can swap without changing its sense: "use tabs", "write tabs", "put tabs". */
export const LIGHT_ACTIONS = new Set(words('use make keep put'));

/** Verbs that put a tool or a mode to work. "Use the planner" and "run the planner" ask for the same. */
export const INVOKING_ACTIONS = new Set(words('use switch run start try'));

/** Verbs that name a common job when they stand alone, but can be said of anything. */
export const ANY_OBJECT_ACTIONS = new Set(words('review release build'));

/** Verbs that come to the same when they name the same tool or destination. */
export const VERB_CLASSES = {
  consult: words('use run start switch try ask review discuss'),
  look: words('check watch pull show triage see summarize'),
  take: words('take implement start'),
  launch: words('run start install'),
  ship: words('ship deploy push upload release send'),
  record: words('update create put document mark sync'),
  make: words('create make run summarize build draw take'),
  output: words('run show'),
  renew: words('update regenerate sync build reset'),
  remove: words('remove clean stop reset'),
};

/** Verbs that can say how a text or figure should look. */
export const STYLING_ACTIONS = new Set(
  words(
    'use make keep set create update remove draw label export say explain reply shorten split refactor put convert see',
  ),
);

/** Things that could be anything. They never make two requests the same. */
export const VAGUE_THINGS = new Set(
  words('thing change code file error issue fail work repo new next good latest ticket screenshot word'),
);

/** Things that make an instruction one about writing. */
export const WORDING_THINGS = new Set(
  words(`word wording tone brief brevity verbose emoji dash jargon plain hype passive active spelling grammar apology preamble
    sentence bullet exclamation british american analogy formal casual serialcomma contraction lettercase person adverb robotic human`),
);

/** Things that make an instruction one about figures. */
export const FIGURE_THINGS = new Set(words('diagram image axis mermaid'));

/** Right after "image" or "chart", these make it software: "the image tag", "the chart library". */
export const SOFTWARE_THINGS = new Set(
  words('test tag version dependency import upload build cache config server schema'),
);

/** Things that are about a figure once one has been named. */
export const FIGURE_STYLES = new Set(
  words(
    'colour background label font arrow box border shadow gradient gridline ratio horizontal vertical handdrawn colourblind',
  ),
);

/** What a direction may be about, without saying how it should be: a white background is not a black one. */
export const ASPECTS = new Set(
  words('background colour font label sentence tone wording axis arrow box border big brief make use'),
);
