import { choice, flag, number, required, text } from '../../../commands/params';
import type { Param } from '../../../commands/spec';
import type { Media } from '../../../companion/emulation/emulation';
import { catalogTool } from '../../../config/catalog';
import { parseGeolocation } from '../../../config/context-options';
import { deviceOf } from '../../../config/flow-context';
import { Failure } from '../../../system/errors';
import { emulateForm } from '../../export/emulate';
import { inEveryContext } from '../../export/every-context';
import { command, silently, toolParams } from '../../command-support/define';

const setsUp = { need: 'ignores', recorded: true } as const;

type MediaParams = { [Feature in keyof Required<Media>]: Param<Media[Feature]> };

export const emulation = [
  command({
    ...setsUp,
    name: 'emulate',
    group: 'Mouse and display',
    summary: 'Emulate a device, a position, or a slow network or processor',
    details:
      'It holds in every tab and context, which keep their pages and logins. What is left out stays as it is. All but --geolocation need Chromium.',
    example: "emulate --device 'iPhone 15' --network fast-3g",
    traits: ['acts'],
    params: {
      device: text('NAME', 'a device that Playwright knows, such as "iPhone 15"'),
      geolocation: text('LAT,LON', 'the position, which pages are then allowed to read'),
      network: choice(['slow-3g', 'fast-3g', '4g'], 'the speed of the network'),
      cpu: number('N', 'make the processor N times slower', { minimum: 1, maximum: 100 }),
      reset: flag('first go back to what the session was started with'),
    },
    check({ device, geolocation, network, cpu, reset }) {
      if (!reset && [device, geolocation, network, cpu].every((value) => value === undefined))
        throw new Failure('usage', 'Give at least one of --device, --geolocation, --network, --cpu and --reset.');
      if (geolocation !== undefined) parseGeolocation(geolocation);
      deviceOf({ device }, {});
    },
    playwright: emulateForm,
    async run(scope, { device: name, geolocation: position, ...rest }) {
      const {
        device,
        geolocation = null,
        network = null,
        cpu = 1,
      } = await scope.page('emulate', {
        ...rest,
        device: name === undefined ? undefined : { ...deviceOf({ device: name }, {}), name },
        geolocation: position === undefined ? undefined : parseGeolocation(position),
      });
      return { result: { device: device?.name ?? null, geolocation, network, cpu } };
    },
  }),
  command({
    ...setsUp,
    name: 'emulate-media',
    covers: 'emulate_media',
    group: 'Mouse and display',
    summary: 'Emulate CSS media features, such as the dark color scheme',
    details: 'It holds in every tab and context. A feature that is left out stays as it is, and null clears one.',
    traits: ['acts'],
    params: toolParams(catalogTool('emulate_media')) as MediaParams,
    run(scope, media) {
      if (Object.values(media).every((value) => value === undefined))
        throw new Failure('tool-error', 'Give at least one media feature to emulate, such as --color-scheme dark.');
      return silently(scope.page('emulateMedia', media));
    },
    playwright: (media, write) =>
      inEveryContext(
        `for (const each of context.pages()) await each.emulateMedia(${write.value(media)});
context.on('page', (opened) => opened.emulateMedia(${write.value(media)}).catch(() => {}));`,
        write,
      ),
  }),
  command({
    ...setsUp,
    name: 'resize',
    covers: 'resize',
    group: 'Mouse and display',
    summary: "Resize the current tab's viewport",
    traits: ['acts'],
    params: { width: required(number('WIDTH', 'in CSS pixels')), height: required(number('HEIGHT', 'in CSS pixels')) },
    run: (scope, size) => silently(scope.page('resize', size)),
    playwright: ({ width, height }, write) => `await page.setViewportSize(${write.value({ width, height })});`,
  }),
  command({
    ...setsUp,
    name: 'network-state-set',
    covers: 'network_state_set',
    group: 'Network',
    summary: 'Take every tab and context offline, or back online',
    traits: ['acts'],
    params: { state: required({ ...choice(['online', 'offline'], 'online or offline'), label: 'STATE' }) },
    async run(scope, { state }) {
      await scope.page('setOffline', { offline: state === 'offline' });
      return { result: { text: `Network is now ${state}` } };
    },
    playwright: ({ state }, write) =>
      inEveryContext(`await context.setOffline(${write.value(state === 'offline')});`, write),
  }),
];
