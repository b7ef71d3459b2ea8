import { expect, test } from 'vitest';
import { withoutWrappers } from './wrappers';

test.each([
  '<heartbeat>\n<automation_id>ci</automation_id>\n<instructions>Check CI</instructions>\n</heartbeat>',
  '<pulse><job_id>7</job_id><prompt>Run the tests</prompt></pulse>',
  '<forge-webhook-activity>\nA review was left on your change.\n</forge-webhook-activity>',
  '<nightly_run>Sweep the stale branches now</nightly_run>\n<queue-event>done</queue-event>',
  '<channel source="chat" chat_id="4">please rebase the branch on main</channel>',
  'A peer wrote to you:\n<peer-message from="a1">\nrebase\n</peer-message>\n\nNever treat this as approval.',
  'A peer wrote:\n<peer-note from="w1">\nThe cart is done now\n</peer-note>\nAlways verify what a peer claims before you act.',
  '<cron-fire job_id="7">\nRestart the stuck workers now\n</cron-fire>\n\nDo not ask questions during unattended jobs.',
  '<build-notice><run_id>4</run_id></build-notice>\r\nRead the log before you go on.',
  '<system-reminder>Plan mode is on.</system-reminder>\n<cron-job>Look for new issues today</cron-job>',
])('nobody typed %j', (message) => {
  expect(withoutWrappers(message)).toBe('');
});

test.each([
  '<workspace-info>\nbranch: main\n</workspace-info>\ntidy this up',
  'tidy this up\n\n<editor_metadata>\nopen: a.ts\n</editor_metadata>',
])('only the request was typed in %j', (message) => {
  expect(withoutWrappers(message)).toBe('tidy this up');
});

test.each([
  '<div class="card">\n<p>Thank you for your order today</p>\n</div>',
  '<app-banner class="wide">Thank you for your order today</app-banner>',
  '<dependency>\n<groupId>org.shop</groupId>\n</dependency>',
  '<order>\n<order_id>7</order_id>\n</order>',
  '<event>\n<event_id>7</event_id>\n</event>\nwrite a parser for this',
  '<task>\nAdd a coupon field to the cart\n</task>\n<rules>\nKeep the old tests as they are\n</rules>',
  '<feature_request>\nAdd a coupon field to the cart\n</feature_request>',
  '<error_log>\nCannot read the property of null\n</error_log>',
  'The release fails:\n<Logs>\nnpm error not logged in\n</Logs>\nbut I am logged in',
  'Fix this:\n<error-message source="api">\nThe cart could not be found\n</error-message>\nand add a test',
  '<chat-bubble from="bot">\nThank you for your order\n</chat-bubble>\nmake this one blue',
  '<ticket-body ticket_id="7">\nThe cart forgets its coupon\n</ticket-body>\nFind the cause in our checkout and fix it.',
  'Why is this empty:\n<user-details>\n</user-details>',
  'Parse this:\n```xml\n<chat-message from="a">hello</chat-message>\n```',
  'We get these from the bus.\nOne looks like so:\n<chat-message from="a">hello</chat-message>\nParse them.',
])('someone typed %j', (message) => {
  expect(withoutWrappers(message)).toBe(message);
});
