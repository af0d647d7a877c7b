import { z } from 'zod';
import type { Gesture } from '../../protocol/live-view';

const point = { x: z.number(), y: z.number() };
const modifiers = { alt: z.boolean(), control: z.boolean(), meta: z.boolean(), shift: z.boolean() };

/** A path that cannot lead out of the folder of given files. */
export const givenName = z.string().refine((name) => name.split('/').every((part) => !/^\.{0,2}$|\0/.test(part)));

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
    z.object({
      type: z.literal('answer'),
      id: z.int(),
      accept: z.boolean(),
      text: z.string().optional(),
      username: z.string().optional(),
      files: z.array(givenName).optional(),
    }),
    z.object({ type: z.literal('tab'), id: z.int() }),
  ]),
);
