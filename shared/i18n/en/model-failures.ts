export const modelFailures = {
  modelMissing: 'No model is chosen. Choose one in the settings, or name it with --model or GREENLOOP_MODEL.',
  modelMisspelt:
    '“{{value}}” in {{origin}} does not name a model. Write PROVIDER/NAME, where PROVIDER is one of: {{providers}}.',
  modelUrlMissing:
    'An openai-compatible model needs the base URL of its server, such as http://localhost:11434/v1. Give it in the settings, or in GREENLOOP_BASE_URL for a model named by --model or GREENLOOP_MODEL.',
  modelUrlInvalid:
    'The base URL “{{value}}” is not valid. It must start with http:// or https://, and hold no user name or password.',
  modelServersInvalid:
    '“{{value}}” in GREENLOOP_LOCAL_SERVERS is not an address. Each must start with http:// or https://, and hold no user name or password.',

  modelKeyMissing: 'There is no API key for {{address}}. Enter one in the settings, or set {{variable}}.',
  modelKeyNeeded:
    'The server at {{address}} needs an API key of its own. Enter it in the settings, or in GREENLOOP_API_KEY for a model named by --model or GREENLOOP_MODEL.',
  modelKeyMalformed: 'The API key holds a line break or a character that no key has. Copy it again.',
  modelKeyRefused: 'The API key was refused by {{address}} (HTTP {{status}}): {{detail}}',
  modelKeyUnreadable:
    'The stored API key cannot be read. Unlock the keychain, or enter the key again. Cause: {{detail}}',
  modelKeyNotStored: 'The stored API key could not be changed: {{detail}}',

  modelUnreachable:
    'Cannot reach the model server at {{address}} ({{detail}}). Check the address, the network, and that the server is running.',
  modelNotFound:
    'The model “{{model}}” was not found at {{address}}. Check its name and the base URL, which usually ends in /v1. The server said: {{detail}}',
  modelNotApi:
    'What answered at {{address}} is not a model API (HTTP {{status}}, {{detail}}). Check the provider and the base URL, which usually ends in /v1.',
  modelRedirected:
    '{{address}} redirects to {{location}}. The key was not sent there: if it is the right server, change the base URL.',
  modelQuota: 'The quota or credit at {{address}} is used up: {{detail}}',
  modelRateLimit: 'The rate limit at {{address}} was reached: {{detail}}',
  modelContextTooLong:
    'Even when shortened, the chat does not fit the context of “{{model}}”. Raise the context length on its server, or choose a model with a larger one. The server said: {{detail}}',
  modelContextDropped:
    'Ollama read only {{counted}} of about {{sent}} tokens and dropped the rest, so its reply was not used. Raise its context length in Ollama’s settings, or start it with OLLAMA_CONTEXT_LENGTH={{suggested}}.',
  modelBlind: '“{{model}}” did not take the images, so it answered without them. The server said: {{detail}}',
  modelMessageCut: 'The message is too long for the context of “{{model}}”, so the model got it without its middle.',
  modelSummaryFailed: 'The model wrote no summary of the earlier messages, so it goes on from excerpts of them.',
  modelListFailed: 'Could not list the models at {{address}} ({{detail}}). Type the model’s name.',
  modelRejected: 'The request was rejected by {{address}} (HTTP {{status}}): {{detail}}',
  modelServerError: 'The model server at {{address}} failed (HTTP {{status}}): {{detail}}',
  modelBrokeOff: 'The reply from {{address}} broke off before its end.',
  modelStalled: 'The model server at {{address}} sent nothing for {{seconds}} s.',
  modelOutputSpent: 'The model reached its output limit before it gave an answer.',
  replyLooped: 'The model kept writing the same text over and over, so its reply was stopped.',
  modelDeclined: 'The provider withheld the reply ({{detail}}).',
} as const;
