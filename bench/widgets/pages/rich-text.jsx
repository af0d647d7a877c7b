import { registerRichText } from '@lexical/rich-text';
import { $createParagraphNode, $createTextNode, $getRoot, createEditor } from 'lexical';
import Quill from 'quill';
import 'quill/dist/quill.snow.css';
import { root, show } from './common.jsx';

show({
  quill() {
    root.innerHTML = '<div id=editor><p>Old <b>text</b></p></div>';
    const editor = new Quill('#editor', { theme: 'snow' });
    window.truth = () => editor.getText().trimEnd();
  },
  lexical() {
    root.innerHTML = '<div id=editor role=textbox contenteditable></div>';
    const editor = createEditor();
    editor.setRootElement(root.firstChild);
    registerRichText(editor);
    editor.update(() => $getRoot().append($createParagraphNode().append($createTextNode('Old text'))));
    window.truth = () =>
      editor.read(() =>
        $getRoot()
          .getChildren()
          .map((each) => each.getTextContent())
          .join('\n'),
      );
  },
});
