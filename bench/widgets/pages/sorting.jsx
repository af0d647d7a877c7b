import { DndContext } from '@dnd-kit/core';
import { arrayMove, SortableContext, useSortable } from '@dnd-kit/sortable';
import { CSS } from '@dnd-kit/utilities';
import { DragDropContext, Draggable, Droppable } from '@hello-pangea/dnd';
import Sortable from 'sortablejs';
import { CARDS, react, root, show, useTruth } from './common.jsx';

const card = { padding: 12, border: '1px solid', background: 'white' };

function Row({ id }) {
  const { attributes, listeners, setNodeRef, transform, transition } = useSortable({ id });
  const style = { ...card, transform: CSS.Transform.toString(transform), transition };
  return (
    <div id={id} ref={setNodeRef} style={style} {...attributes} {...listeners}>
      {id}
    </div>
  );
}

function Column({ name, cards }) {
  return (
    <Droppable droppableId={name}>
      {({ innerRef, droppableProps, placeholder }) => (
        <div id={name} ref={innerRef} {...droppableProps} style={{ width: 180, minHeight: 250, background: '#eee' }}>
          {cards.map((id, index) => (
            <Draggable key={id} draggableId={id} index={index}>
              {({ innerRef, draggableProps, dragHandleProps }) => (
                <div
                  id={id}
                  ref={innerRef}
                  {...draggableProps}
                  {...dragHandleProps}
                  style={{ ...card, ...draggableProps.style }}
                >
                  {id}
                </div>
              )}
            </Draggable>
          ))}
          {placeholder}
        </div>
      )}
    </Droppable>
  );
}

show({
  sortablejs() {
    const row = (id) => `<div id=${id} data-id=${id} style="padding:12px;border:1px solid">${id}</div>`;
    root.innerHTML = CARDS.map(row).join('');
    const widget = Sortable.create(root, { animation: 150 });
    window.truth = () => widget.toArray();
  },
  'dnd-kit': react(() => {
    const [ids, set] = useTruth(CARDS);
    const onEnd = ({ active, over }) => over && set(arrayMove(ids, ids.indexOf(active.id), ids.indexOf(over.id)));
    return (
      <DndContext onDragEnd={onEnd}>
        <SortableContext items={ids}>
          {ids.map((id) => (
            <Row key={id} id={id} />
          ))}
        </SortableContext>
      </DndContext>
    );
  }),
  board: react(() => {
    const [columns, set] = useTruth({ todo: CARDS, done: [] });
    const onEnd = ({ source, destination }) => {
      if (!destination) return;
      const next = structuredClone(columns);
      next[destination.droppableId].splice(destination.index, 0, ...next[source.droppableId].splice(source.index, 1));
      set(next);
    };
    return (
      <DragDropContext onDragEnd={onEnd}>
        <div style={{ display: 'flex', gap: 20 }}>
          {Object.entries(columns).map(([name, cards]) => (
            <Column key={name} name={name} cards={cards} />
          ))}
        </div>
      </DragDropContext>
    );
  }),
});
