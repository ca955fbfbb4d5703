// `npm run api` generates these from the program's own description of its API. Import them with `import type`, so that
// the bundle is built without them.

export type * from "../generated/api";
export type { Event as ExerciseEvent } from "../generated/api";

import type { Event } from "../generated/api";

export type EventOf<Type extends Event["type"]> = Extract<Event, { type: Type }>;

/** Names or labels by id. */
export type Names = Readonly<Record<string, string | undefined>>;
