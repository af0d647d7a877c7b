import { useCombobox } from 'downshift';
import { useState } from 'react';
import { FRUITS, react, show } from './common.jsx';

show({
  combobox: react(() => {
    const [items, setItems] = useState(FRUITS);
    const box = useCombobox({
      items,
      onInputValueChange: ({ inputValue }) => setItems(FRUITS.filter((each) => each.includes(inputValue))),
    });
    window.truth = () => box.selectedItem;
    return (
      <div>
        <label {...box.getLabelProps()}>Fruit</label>
        <input {...box.getInputProps()} />
        <ul {...box.getMenuProps()}>
          {box.isOpen &&
            items.map((item, index) => (
              <li key={item} {...box.getItemProps({ item, index })}>
                {item}
              </li>
            ))}
        </ul>
      </div>
    );
  }),
});
