import { installFromConda } from './install.js';
import { startService } from './service.js';

const settings = (port) => `
server = { address = "127.0.0.1", port = ${port}, headless = true, fileWatcherType = "none" }
browser = { gatherUsageStats = false }
client = { toolbarMode = "minimal", showErrorLinks = false }
`;

const SHOP = `
import time
import streamlit as st

def slowly(text):
    for word in text.split():
        time.sleep(0.12)
        yield word + ' '

tea = st.sidebar.selectbox('Tea', ['Assam', 'Sencha', 'Rooibos'])
size = st.sidebar.radio('Size', ['small', 'large'])
extras = st.sidebar.multiselect('Extras', ['milk', 'lemon', 'honey'])
st.title(f'A {size} {tea}')
st.write('With ' + (' and '.join(extras) or 'nothing'))
order, advice = st.tabs(['Order', 'Advice'])
with order:
    if st.toggle('Gift'):
        st.info('It will be wrapped.')
    with st.form('order'):
        name = st.text_input('Name')
        if st.form_submit_button('Place the order'):
            with st.spinner('Asking the warehouse'):
                time.sleep(0.8)
            st.success(f'Thank you, {name or "stranger"}.')
    if st.button('Check the stock'):
        time.sleep(0.6)
        st.table({'Shelf': ['upper', 'lower'], 'Tins': [14, 9]})
with advice:
    if st.button('How do I brew it?'):
        st.write_stream(slowly(f'Warm the pot, pour fresh water over the {tea}, and strain it before it turns bitter.'))
    with st.expander('Storage'):
        st.write('Keep the leaves dry and dark.')
`;

/** A Streamlit app that calls nobody. Every answer comes over a WebSocket, and one comes word by word. */
export const startStreamlit = () =>
  startService(installFromConda('streamlit', '1.65'), ({ port }) => ({
    command: ['streamlit', 'run', 'shop.py'],
    files: { 'shop.py': SHOP, '.streamlit/config.toml': settings(port) },
  }));
