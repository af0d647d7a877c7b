import * as Checkbox from '@radix-ui/react-checkbox';
import * as Select from '@radix-ui/react-select';
import * as Slider from '@radix-ui/react-slider';
import { FRUITS, react, show, useTruth } from './common.jsx';

show({
  select: react(() => {
    const [value, set] = useTruth('apple');
    return (
      <Select.Root value={value} onValueChange={set}>
        <Select.Trigger aria-label="Fruit">
          <Select.Value />
          <Select.Icon />
        </Select.Trigger>
        <Select.Portal>
          <Select.Content style={{ background: 'white' }}>
            <Select.Viewport>
              {FRUITS.map((each) => (
                <Select.Item key={each} value={each.toLowerCase()}>
                  <Select.ItemText>{each}</Select.ItemText>
                  <Select.ItemIndicator>✓</Select.ItemIndicator>
                </Select.Item>
              ))}
            </Select.Viewport>
          </Select.Content>
        </Select.Portal>
      </Select.Root>
    );
  }),
  slider: react(() => {
    const [value, set] = useTruth([20]);
    const track = { position: 'relative', display: 'flex', width: 300, height: 20, background: '#ccc' };
    return (
      <Slider.Root value={value} onValueChange={set} step={5} style={track}>
        <Slider.Track style={{ flexGrow: 1 }} />
        <Slider.Thumb aria-label="Volume" style={{ display: 'block', width: 20, height: 20, background: 'blue' }} />
      </Slider.Root>
    );
  }),
  checkbox: react(() => {
    const [value, set] = useTruth(false);
    return (
      <form>
        <Checkbox.Root id="terms" checked={value} onCheckedChange={set} style={{ width: 24, height: 24 }}>
          <Checkbox.Indicator>✓</Checkbox.Indicator>
        </Checkbox.Root>
        <label htmlFor="terms">Terms</label>
      </form>
    );
  }),
});
