import type { OpenAICompatibleProvider } from '@ai-sdk/openai-compatible';

/**
 * The interface that all of the AI SDK's provider packages implement. The engine drives it directly, since the loop,
 * the retries and the checking of calls, which the SDK's core would add, are all Greenloop's own.
 */
export type LanguageModel = ReturnType<OpenAICompatibleProvider['chatModel']>;

export type CallOptions = Parameters<LanguageModel['doStream']>[0];
export type Message = CallOptions['prompt'][number];
export type AssistantPart = Extract<Message, { role: 'assistant' }>['content'][number];
export type FilePart = Extract<AssistantPart, { type: 'file' }>;
export type ResultPart = Extract<AssistantPart, { type: 'tool-result' }>;
export type FunctionTool = Extract<NonNullable<CallOptions['tools']>[number], { type: 'function' }>;
export type ProviderOptions = NonNullable<CallOptions['providerOptions']>;

type Stream = Awaited<ReturnType<LanguageModel['doStream']>>['stream'];
export type StreamPart = Stream extends ReadableStream<infer Part> ? Part : never;
export type Finish = Extract<StreamPart, { type: 'finish' }>;
