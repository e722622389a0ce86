import { Pencil, Star } from 'lucide-preact';
import { useMemo } from 'preact/hooks';
import type { Card } from '../backend';
import { IconButton } from '../kit';
import { edit, remove, visit } from './actions';
import { editing, thumbnailEdition } from './state';
import { Thumbnail } from './thumbnail';

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });

function Depth({ depth }: { depth: number | null }) {
  if (depth === null) return <span>Particles</span>;
  if (depth < 6) return <span>{(10 ** depth).toLocaleString('en', { maximumSignificantDigits: 2 })}×</span>;
  return (
    <span>
      10<span class="visually-hidden">^</span>
      <sup>{Math.round(depth)}</sup>
    </span>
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
        <Thumbnail key={edition} card={card} />
        <span class="gallery-name" dir="auto">
          {card.name}
        </span>
        <span class="gallery-facts">
          <Depth depth={card.depth} />
          {!card.id.startsWith('starter-') && (
            <time dateTime={card.created}>{dates.format(Date.parse(card.created) || 0)}</time>
          )}
        </span>
        {card.tags.length > 0 && <span class="gallery-tags">{card.tags.join(' · ')}</span>}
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
  const edition = thumbnailEdition.value;
  // Scrolling draws the grid again, and must not draw its tiles again.
  return useMemo(() => face(card, edition), [card, edition]);
}
