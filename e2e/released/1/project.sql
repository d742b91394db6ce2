CREATE TABLE chats (id TEXT PRIMARY KEY, record TEXT NOT NULL);
INSERT INTO chats VALUES ('ed572145-c592-4f5c-b848-0ec84e35819a', '{"id":"ed572145-c592-4f5c-b848-0ec84e35819a","title":"Translate the first word","origin":"user","mode":"auto","updatedAt":1798209759118,"usage":{"inputTokens":1774,"outputTokens":43,"requests":2},"queue":[],"unsettled":false}');
INSERT INTO chats VALUES ('5ac1e4cc-370b-41aa-a6cf-6e9e0f591cd7', '{"id":"5ac1e4cc-370b-41aa-a6cf-6e9e0f591cd7","title":"check","origin":"autofix","mode":"auto","updatedAt":1798209759798,"usage":{"inputTokens":888,"outputTokens":14,"requests":1},"queue":[],"unsettled":false}');
INSERT INTO chats VALUES ('c3aa45f1-c1fb-4e42-a4d7-7fe0ce89762d', '{"id":"c3aa45f1-c1fb-4e42-a4d7-7fe0ce89762d","title":"Now the second","origin":"user","mode":"manual","updatedAt":1798209759844,"usage":{"inputTokens":819,"outputTokens":18,"requests":1},"queue":[],"unsettled":true}');
CREATE TABLE chat_events ( chat_id TEXT NOT NULL, position INTEGER NOT NULL, at INTEGER NOT NULL, event TEXT NOT NULL, PRIMARY KEY (chat_id, position)) WITHOUT ROWID;
INSERT INTO chat_events VALUES ('5ac1e4cc-370b-41aa-a6cf-6e9e0f591cd7', 0, 1798209759753, '{"type":"user","turnId":"66c8f35e-4b0b-42b4-aa85-7e31877c6681","text":"The build \"check\" (node check.cjs) fails. Fix the cause. The builds run again by themselves to check your work. If it cannot be fixed, call attempt_completion with blocked: true and the reason.\n\n```build.log\nsrc/b.ts:1:1: error TS2304: Found hard.\n```\n\n```src/b.ts\n1 | BUG hard\n```","from":"autofix","seen":{"{{root}}/src/b.ts":"534ff70d4433e39b2485736d7591e613a717035b"}}');
INSERT INTO chat_events VALUES ('5ac1e4cc-370b-41aa-a6cf-6e9e0f591cd7', 1, 1798209759787, '{"type":"assistant","text":"","reasoning":"","calls":[{"id":"call_3_0","name":"attempt_completion","input":{"result":"No idea.","blocked":true}}],"model":"openai-compatible/scripted","usage":{"inputTokens":888,"outputTokens":14,"requests":1}}');
INSERT INTO chat_events VALUES ('5ac1e4cc-370b-41aa-a6cf-6e9e0f591cd7', 2, 1798209759788, '{"type":"tool.started","callId":"call_3_0"}');
INSERT INTO chat_events VALUES ('5ac1e4cc-370b-41aa-a6cf-6e9e0f591cd7', 3, 1798209759788, '{"type":"tool.finished","callId":"call_3_0","status":"ok","output":"Reported to the user.","card":{"kind":"completion","result":"No idea.","blocked":true}}');
INSERT INTO chat_events VALUES ('5ac1e4cc-370b-41aa-a6cf-6e9e0f591cd7', 4, 1798209759789, '{"type":"turn.ended","ending":{"kind":"blocked","result":"No idea."},"changes":{"id":"66c8f35e-4b0b-42b4-aa85-7e31877c6681","files":[]}}');
INSERT INTO chat_events VALUES ('5ac1e4cc-370b-41aa-a6cf-6e9e0f591cd7', 5, 1798209759798, '{"type":"task.ended","report":{"build":"check","severity":"error","outcome":"stuck","reason":{"code":"taskBlocked","params":{"detail":"No idea."}},"attempts":[],"kept":[],"chatId":"5ac1e4cc-370b-41aa-a6cf-6e9e0f591cd7"}}');
INSERT INTO chat_events VALUES ('c3aa45f1-c1fb-4e42-a4d7-7fe0ce89762d', 0, 1798209759805, '{"type":"user","turnId":"7e48f465-2810-46c5-a552-2afb6f9adf57","text":"Now the second","from":"user"}');
INSERT INTO chat_events VALUES ('c3aa45f1-c1fb-4e42-a4d7-7fe0ce89762d', 1, 1798209759824, '{"type":"assistant","text":"","reasoning":"","calls":[{"id":"call_4_0","name":"apply_diff","input":{"path":"src/a.ts","edits":[{"search":"two","replace":"dos"}]}}],"model":"openai-compatible/scripted","usage":{"inputTokens":819,"outputTokens":18,"requests":1}}');
INSERT INTO chat_events VALUES ('c3aa45f1-c1fb-4e42-a4d7-7fe0ce89762d', 2, 1798209759844, '{"type":"approval.requested","callId":"call_4_0","actionId":"def922d0a8c95314da78","reason":"mode","rules":[{"kind":"tool","name":"apply_diff"}],"preview":{"kind":"edit","path":"src/a.ts","patch":"@@ -1,2 +1,2 @@\n uno\n-two\n+dos","linesAdded":1,"linesRemoved":1}}');
INSERT INTO chat_events VALUES ('ed572145-c592-4f5c-b848-0ec84e35819a', 0, 1798209756864, '{"type":"user","turnId":"54e1ba1a-d326-4521-8ec2-e19b4fec90b2","text":"Translate the first word","from":"user"}');
INSERT INTO chat_events VALUES ('ed572145-c592-4f5c-b848-0ec84e35819a', 1, 1798209758173, '{"type":"assistant","text":"Переименую.","reasoning":"Easy.","calls":[{"id":"call_1_0","name":"apply_diff","input":{"path":"src/a.ts","edits":[{"search":"one","replace":"uno"}]}},{"id":"call_1_1","name":"execute_command","input":{"command":"node -v"}}],"model":"openai-compatible/scripted","usage":{"inputTokens":821,"outputTokens":34,"requests":1},"engineData":{"origin":"daebd043f32392ac857d","parts":[{"type":"reasoning","text":"Easy."},{"type":"text","text":"Переименую."},{"type":"call","id":"call_1_0"},{"type":"call","id":"call_1_1"}]}}');
INSERT INTO chat_events VALUES ('ed572145-c592-4f5c-b848-0ec84e35819a', 2, 1798209758199, '{"type":"tool.started","callId":"call_1_0"}');
INSERT INTO chat_events VALUES ('ed572145-c592-4f5c-b848-0ec84e35819a', 3, 1798209758383, '{"type":"tool.finished","callId":"call_1_0","status":"ok","output":"Edited src/a.ts (+1 -1).","card":{"kind":"edit","path":"src/a.ts","patch":"@@ -1,2 +1,2 @@\n-one\n+uno\n two","linesAdded":1,"linesRemoved":1},"seen":{"{{root}}/src/a.ts":"08a39ce7008d263b922cbee785e726af46facfac"}}');
INSERT INTO chat_events VALUES ('ed572145-c592-4f5c-b848-0ec84e35819a', 4, 1798209758721, '{"type":"approval.requested","callId":"call_1_1","actionId":"650290db7dae9443074b","reason":"notAllowed","rules":[]}');
INSERT INTO chat_events VALUES ('ed572145-c592-4f5c-b848-0ec84e35819a', 5, 1798209758732, '{"type":"approval.answered","callId":"call_1_1","answer":"always"}');
INSERT INTO chat_events VALUES ('ed572145-c592-4f5c-b848-0ec84e35819a', 6, 1798209758782, '{"type":"tool.started","callId":"call_1_1"}');
INSERT INTO chat_events VALUES ('ed572145-c592-4f5c-b848-0ec84e35819a', 7, 1798209758983, '{"type":"tool.finished","callId":"call_1_1","status":"ok","output":"Exit code 0.\nv24.16.0","card":{"kind":"command","exitCode":0,"durationMs":77}}');
INSERT INTO chat_events VALUES ('ed572145-c592-4f5c-b848-0ec84e35819a', 8, 1798209759061, '{"type":"assistant","text":"","reasoning":"","calls":[{"id":"call_2_0","name":"attempt_completion","input":{"result":"Done."}}],"model":"openai-compatible/scripted","usage":{"inputTokens":953,"outputTokens":9,"requests":1}}');
INSERT INTO chat_events VALUES ('ed572145-c592-4f5c-b848-0ec84e35819a', 9, 1798209759080, '{"type":"tool.started","callId":"call_2_0"}');
INSERT INTO chat_events VALUES ('ed572145-c592-4f5c-b848-0ec84e35819a', 10, 1798209759098, '{"type":"tool.finished","callId":"call_2_0","status":"ok","output":"Reported to the user.","card":{"kind":"completion","result":"Done.","blocked":false}}');
INSERT INTO chat_events VALUES ('ed572145-c592-4f5c-b848-0ec84e35819a', 11, 1798209759118, '{"type":"turn.ended","ending":{"kind":"completed","result":"Done."},"changes":{"id":"54e1ba1a-d326-4521-8ec2-e19b4fec90b2","files":[{"path":"src/a.ts","kind":"modified","linesAdded":1,"linesRemoved":1}]}}');
CREATE VIRTUAL TABLE chat_text USING fts5 (chat_id UNINDEXED, text, tokenize = 'unicode61 remove_diacritics 2');
INSERT INTO chat_text VALUES ('ed572145-c592-4f5c-b848-0ec84e35819a', 'Translate the first word');
INSERT INTO chat_text VALUES ('ed572145-c592-4f5c-b848-0ec84e35819a', 'Переименую.');
INSERT INTO chat_text VALUES ('ed572145-c592-4f5c-b848-0ec84e35819a', 'Done.');
INSERT INTO chat_text VALUES ('5ac1e4cc-370b-41aa-a6cf-6e9e0f591cd7', 'The build "check" (node check.cjs) fails. Fix the cause. The builds run again by themselves to check your work. If it cannot be fixed, call attempt_completion with blocked: true and the reason.

```build.log
src/b.ts:1:1: error TS2304: Found hard.
```

```src/b.ts
1 | BUG hard
```');
INSERT INTO chat_text VALUES ('5ac1e4cc-370b-41aa-a6cf-6e9e0f591cd7', 'No idea.');
INSERT INTO chat_text VALUES ('c3aa45f1-c1fb-4e42-a4d7-7fe0ce89762d', 'Now the second');
CREATE TABLE ledger ( id INTEGER PRIMARY KEY, at INTEGER NOT NULL, path TEXT NOT NULL, before TEXT, after TEXT, author TEXT NOT NULL, change_set TEXT, unsure INTEGER NOT NULL, was_executable INTEGER NOT NULL, created_folder TEXT);
INSERT INTO ledger VALUES (1, 1798209758332, 'src/a.ts', '814f4a422927b82f5f8a43f8fab6d3839e3983f2', '08a39ce7008d263b922cbee785e726af46facfac', 'agent', '54e1ba1a-d326-4521-8ec2-e19b4fec90b2', 0, 0, NULL);
INSERT INTO ledger VALUES (2, 1798209759164, 'src/b.ts', '86815ca750537b251e6f3be3bc418a3ff1df883d', '534ff70d4433e39b2485736d7591e613a717035b', 'user', NULL, 0, 0, NULL);
CREATE INDEX ledger_by_change_set ON ledger (change_set);
CREATE TABLE autofix_tasks ( id INTEGER PRIMARY KEY, state TEXT NOT NULL CHECK (state IN ('running', 'failed', 'closed')), record TEXT NOT NULL);
INSERT INTO autofix_tasks VALUES (1, 'failed', '{"report":{"build":"check","severity":"error","outcome":"stuck","reason":{"code":"taskBlocked","params":{"detail":"No idea."}},"attempts":[],"kept":[],"chatId":"5ac1e4cc-370b-41aa-a6cf-6e9e0f591cd7"},"provisional":[],"keys":["61301228195ef4f1cd49","ae27b293fb8b1e3001a8"]}');
PRAGMA user_version = 1;
