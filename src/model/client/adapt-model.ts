import { wrapLanguageModel } from 'ai';
import type { ModelObject } from '../../config/model-options.js';

export type Model = Parameters<typeof wrapLanguageModel>[0]['model'];
type Message = Parameters<Model['doGenerate']>[0]['prompt'][number];

/** The provider interfaces of AI SDK 5, 6 and 7. */
const SUPPORTED = ['v2', 'v3', 'v4'];

/** A user's model, as one that takes the calls of AI SDK 6. */
export function adaptModel(given: ModelObject): Model {
  const model = given as Model;
  if (given.specificationVersion !== 'v4') return model;
  return wrapLanguageModel({
    model,
    middleware: {
      specificationVersion: 'v3',
      transformParams: async ({ params }) => ({ ...params, prompt: params.prompt.map(withTaggedFiles) }),
    },
  });
}

/** A provider may silently drop what is not in the form of its own version. */
export const whyUnsupported = ({ specificationVersion }: ModelObject): string | undefined =>
  SUPPORTED.includes(specificationVersion)
    ? undefined
    : `has the provider interface ${specificationVersion}, which is not supported. Use a provider for AI SDK 5, 6 or 7`;

/** AI SDK 7 wraps a file's bytes in an object that says what they are. */
function withTaggedFiles(message: Message): Message {
  if (message.role !== 'user') return message;
  const content = message.content.map((part) =>
    part.type === 'file' ? { ...part, data: { type: 'data', data: part.data } } : part,
  );
  return { ...message, content } as Message;
}
