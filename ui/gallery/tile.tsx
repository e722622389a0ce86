import { Pencil, Star, Undo2 } from 'lucide-preact';
import { useMemo } from 'preact/hooks';
import type { Card } from '../backend';
import { Zoom } from '../fractal';
import { IconButton } from '../kit';
import { edit, remove, restore, visit } from './actions';
import { editing, shelf, thumbnailEdition } from './state';
import { Thumbnail } from './thumbnail';

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });

function Summary({ card, edition }: { card: Card; edition: number }) {
  const labels = card.formula ? [card.formula, ...card.tags] : card.tags;
  return (
    <>
      <Thumbnail key={edition} card={card} />
      <span class="gallery-name" dir="auto">
        {card.name}
      </span>
      <span class="gallery-facts">
        <span>{card.depth === null ? 'Particles' : <Zoom depth={card.depth} />}</span>
        {!card.id.startsWith('starter-') && (
          <time dateTime={card.created}>{dates.format(Date.parse(card.created) || 0)}</time>
        )}
      </span>
      {labels.length > 0 && <span class="gallery-tags">{labels.join(' · ')}</span>}
    </>
  );
}

function deletedFace(card: Card, edition: number) {
  return (
    <button type="button" class="gallery-open" title={`Restore ${card.name}`} onClick={() => restore(card)}>
      <Summary card={card} edition={edition} />
      <span class="gallery-restore">
        <Undo2 size={14} aria-hidden />
        Restore
      </span>
    </button>
  );
}

function face(card: Card, edition: number) {
  const openDetails = () => {
    editing.value = card;
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== 'Delete' && event.key !== 'F2') return;
    event.preventDefault();
    if (event.key === 'F2') openDetails();
    else if (!event.repeat) remove(card);
  };
  return (
    <>
      <button type="button" class="gallery-open" title={card.name} onClick={() => visit(card)} onKeyDown={onKeyDown}>
        <Summary card={card} edition={edition} />
      </button>
      <IconButton class="gallery-edit" icon={Pencil} label="Rename, tag or delete" onClick={openDetails} />
      <IconButton
        class="gallery-star"
        icon={Star}
        label="Favourite"
        pressed={card.favourite}
        onClick={() => edit(card, { favourite: !card.favourite })}
      />
    </>
  );
}

export function Tile({ card }: { card: Card }) {
  const [edition, draw] = [thumbnailEdition.value, shelf.value === 'trash' ? deletedFace : face];
  // Scrolling draws the grid again, and must not draw its tiles again.
  return useMemo(() => draw(card, edition), [card, edition, draw]);
}
