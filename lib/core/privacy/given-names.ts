const set = (words: string) => new Set(words.trim().split(/\s+/));

/** Common given names, without accents, that are neither everyday words nor well-known software. */
export const GIVEN_NAMES = set(`
  aaron abdul abigail adam aditya adrian adriana agnieszka ahmad ahmed aiko aisha akira alan albert alberto alejandra
  alejandro alessandro alex alexander alexandra alexei alfonso ali alice alicia alison amanda amelia amir amit amy ana
  ananya anastasia anders andre andrea andreas andres andrew andy angela anil anita anjali ann anna anne anthony antoine
  anton antonio arjun arthur ashley barbara beatriz becky ben benjamin beth betty bjorn bob brad brandon brenda brian
  bruce bryan camila camille carl carla carlos carmen carol caroline catherine charles charlie charlotte chen chiara
  chloe chris christina christine christopher cindy claire clara claudia colin connor craig cristina cynthia dan dana
  daniel daniela danielle danny dave david debbie deborah deepak denise dennis derek diana diane diego dimitri divya
  dmitri dmitry donald donna doug douglas dylan eduardo edward elena elizabeth ellen emily emma enrique eric erica erik
  erin ethan eva evan fatima felipe felix fernando fiona francesca francesco francisco francois fred gabriel gabriela
  gareth gary gaurav george giovanni giulia giuseppe greg gregory guillaume guillermo gustavo hannah hans harry haruto
  hassan heather helen henrik henry hiroshi hussein ian ibrahim igor ines ingrid irina isaac isabel isabella ivan jack
  jacob jacques jake james jamie jan jane janet jason javier jean jeff jeffrey jen jennifer jenny jeremy jerry jesse
  jessica jiho jill jim jimmy jisoo joanna joao joe joel johan johannes john jon jonas jonathan jorge jose joseph josh
  joshua juan judith judy julian julie julien jurgen justin karen karim karl karthik kate katherine kathy katie keith
  kelly ken kenji kenneth kevin kim klaus krishna kyle larry lars laura lauren leah lena leo liam linda lisa liz
  lorenzo louis louise luca lucas lucia lucy luis luisa lukas luke manuel marc marco marcos marcus margaret maria marie
  mario marta martha martin mary mateo matt matteo matthew matthias megan mehmet mei melanie melissa michael michelle
  miguel mike mikhail minjun miriam mohamed mohammed monica muhammad mustafa nadia nancy naomi natalia natalie natasha
  nate nathan neha neil nicholas nick nicolas nicole nikhil nina noah nora olga oliver olivia omar oscar pablo pamela
  paolo patricia patrick paul paula pavel pedro pete peter phil philip pierre piotr pooja pradeep priya rachel rafael
  rahul raj rajesh ralph ramon raul ravi rebecca ricardo richard rick rob robert roberto rodrigo roger rohan ron ronald
  rosa ruth ryan sally sam samantha samuel sandeep sandra sanjay santiago sara sarah satoshi scott sean sebastian sergei
  sergey sergio sharon simon sofia sophia sophie stefan stephanie stephen steve steven sunil suresh susan sven takashi
  takeshi tanya tara teresa thomas tim timothy tina tobias todd tom tomas tomasz tony tyler valentina vanessa veronica
  victor victoria vijay vikram vincent vivek vladimir walter wei wendy william wolfgang xavier yasmin yuki yuri yusuf
  zach zoe
`);

/** Given names that are also words or products. They count only before a surname, or where a person is meant. */
export const AMBIGUOUS_NAMES = set(`
  ada amber april bill dawn frank grace hugo jordan julia june mark max maya pat ray robin rose ruby sue travis will
`);

/** Capitalised words that follow "ask" or precede "says" without being people. */
export const NOT_PEOPLE = set(`
  a about actions admin after again agent aider alexa all also an and android angular ansible anthropic any anyone api
  app apple assistant astro auth azure babel backend bash before biome bot browser build bun but cargo chat chrome
  claude client cline cloudflare code coderabbit codex compiler confluence console copilot cursor customer cypress
  dashboard database datadog deepseek deno dependabot design dev devin discord django docker docs drizzle each edge
  editor electron english error eslint everybody everyone excel expo express fastapi figma finance firebase firefox
  flask flutter for french frontend gemini german git github gitlab gmail go google gradle grafana grok haiku he helm
  her here heroku him homebrew how i if it japanese java jenkins jest jira kafka korean kotlin kubernetes laravel legal
  lighthouse linear lint linter linux log main management manager markdown marketing maven me microsoft model mongo
  mypy my netlify next nginx no nobody node not notion now okta one opencode ops opus or our outlook page playwright
  please postgres postman prettier prisma product production pylint pyright pytest python qwen rails react readme redis
  renovate request review reviewer rollup ruff rust safari sales salesforce security sentry server she shopify siri
  slack snyk somebody someone sonar sonnet spanish spec spring staging storybook stripe supabase support svelte swift
  system tailwind team teams terminal terraform test tests that the their them then there these they this ticket to
  today tomorrow turbo twilio typescript ubuntu us user users vercel vim vite vitest vue we webpack what when where
  which who why windows windsurf with word xcode yarn yesterday you your zod zoom
  monday tuesday wednesday thursday friday saturday sunday
`);

/** Words that make a pair of capitalised words a product, a place or a heading. */
export const HEADING_WORDS = set(`
  access account active add alpha amazon analytics apache auto beta black blue board box branch cache card cart case
  center central check checkout clean cloud cluster command commit commits container content control conventional core
  create dark data day dead default desktop done draft drive east end engine event face feature file files fix flag flow
  form forms function gateway green group guide handler home hub image in index insights issue key kit lab lambda layout
  light list live load local machine maps menu merge mode module native network new night north note notes object open
  order pages panel plan platform play plugin policy preview pro product profile progress project public pull query
  queue ready red release remove report router run save screen script search service services sheets side site skill
  source south sprint stack start state states status storage store stream studio style suite tab table task tool tools
  type united update vault version view visual web west white workflow workspace world year
`);
