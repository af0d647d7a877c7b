import {
  Autocomplete,
  Button,
  Checkbox,
  Dialog,
  DialogActions,
  DialogContent,
  DialogTitle,
  FormControlLabel,
  Stack,
  TextField,
} from '@mui/material';
import { useEffect, useState } from 'react';

/** The old suggestions stay until the new ones arrive. */
function CustomerField() {
  const [typed, setTyped] = useState('');
  const [options, setOptions] = useState([]);

  useEffect(() => {
    if (!typed) return;
    let current = true;
    const timer = setTimeout(async () => {
      const found = await (await fetch(`/api/customers?q=${encodeURIComponent(typed)}`)).json();
      if (current) setOptions(found);
    }, 250);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [typed]);

  return (
    <Autocomplete
      options={options}
      filterOptions={(all) => all}
      onInputChange={(_, text) => setTyped(text)}
      renderInput={(params) => <TextField {...params} name="customer" label="Customer" required />}
    />
  );
}

export function OrderDialog({ open, onCancel, onSaved }) {
  async function save(event) {
    event.preventDefault();
    const body = new URLSearchParams(new FormData(event.target));
    onSaved(await (await fetch('/api/orders', { method: 'POST', body })).json());
  }

  return (
    <Dialog open={open} onClose={onCancel} fullWidth>
      <form onSubmit={save}>
        <DialogTitle>New order</DialogTitle>
        <DialogContent>
          <Stack spacing={2}>
            <CustomerField />
            <TextField name="quantity" label="Quantity" type="number" defaultValue={1} />
            <FormControlLabel control={<Checkbox name="express" />} label="Express" />
          </Stack>
        </DialogContent>
        <DialogActions>
          <Button onClick={onCancel}>Cancel</Button>
          <Button type="submit">Save</Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
