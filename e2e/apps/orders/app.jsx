import { Alert, Button, Snackbar, Stack, TextField, Typography } from '@mui/material';
import { DataGrid } from '@mui/x-data-grid';
import { startTransition, useEffect, useMemo, useState } from 'react';
import { OrderDialog } from './order-dialog.jsx';

const COLUMNS = [
  { field: 'id', headerName: 'Order' },
  { field: 'customer', headerName: 'Customer', width: 200 },
  { field: 'quantity', headerName: 'Quantity' },
  { field: 'delivery', headerName: 'Delivery' },
];

function SignIn({ refused }) {
  return (
    <Stack component="form" method="post" action="/login" spacing={2}>
      <h1>Sign in</h1>
      {refused && <Alert severity="error">Wrong user or password</Alert>}
      <TextField name="user" label="User" />
      <TextField name="password" label="Password" type="password" />
      <Button type="submit">Sign in</Button>
    </Stack>
  );
}

function Orders({ user, orders: served }) {
  const [orders, setOrders] = useState(served);
  const [typed, setTyped] = useState('');
  const [search, setSearch] = useState('');
  const [adding, setAdding] = useState(false);
  const [saved, setSaved] = useState();
  const rows = useMemo(
    () => orders.filter(({ customer }) => customer.toLowerCase().includes(search)),
    [orders, search],
  );

  useEffect(() => {
    const timer = setTimeout(() => startTransition(() => setSearch(typed.toLowerCase())), 300);
    return () => clearTimeout(timer);
  }, [typed]);

  function add(order) {
    setOrders([order, ...orders]);
    setAdding(false);
    setSaved(order);
  }

  return (
    <Stack spacing={2}>
      <h1>Orders of {user}</h1>
      <Stack direction="row" spacing={2}>
        <TextField label="Search" value={typed} onChange={(event) => setTyped(event.target.value)} />
        <Button onClick={() => setAdding(true)}>New order</Button>
        <form method="post" action="/logout">
          <Button type="submit">Sign out</Button>
        </form>
      </Stack>
      <Typography id="count">{rows.length} orders</Typography>
      <div style={{ height: 400 }}>
        <DataGrid rows={rows} columns={COLUMNS} />
      </div>
      <OrderDialog open={adding} onCancel={() => setAdding(false)} onSaved={add} />
      <Snackbar open={Boolean(saved)}>
        <Alert>Saved order {saved?.id}</Alert>
      </Snackbar>
    </Stack>
  );
}

export const App = (props) => (props.user ? <Orders {...props} /> : <SignIn {...props} />);
