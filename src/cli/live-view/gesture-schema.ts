import { z } from 'zod';
import type { Gesture } from '../../protocol/live-view';

const point = { x: z.number(), y: z.number() };
const modifiers = { alt: z.boolean(), control: z.boolean(), meta: z.boolean(), shift: z.boolean() };

export const gestureList: z.ZodType<Gesture[]> = z.array(
  z.discriminatedUnion('type', [
    z.object({
      type: z.literal('mouse'),
      motion: z.enum(['down', 'up', 'move']),
      button: z.int(),
      buttons: z.int(),
      clicks: z.int(),
      ...point,
      ...modifiers,
    }),
    z.object({ type: z.literal('wheel'), dx: z.number(), dy: z.number(), ...point }),
    z.object({
      type: z.literal('key'),
      motion: z.enum(['down', 'up']),
      key: z.string(),
      code: z.string(),
      keyCode: z.int(),
      ...modifiers,
    }),
    z.object({ type: z.literal('text'), text: z.string() }),
    z.object({ type: z.literal('go'), where: z.enum(['back', 'forward', 'reload']) }),
    z.object({ type: z.literal('dialog'), accept: z.boolean(), text: z.string() }),
    z.object({ type: z.literal('tab'), id: z.int() }),
  ]),
);
