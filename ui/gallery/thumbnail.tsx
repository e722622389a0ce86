import { ImageOff } from 'lucide-preact';
import { useEffect, useState } from 'preact/hooks';
import { bytes, type Card, commands } from '../backend';
import { particleThumbnail } from '../particles/pictures';

/** A card that flies past sooner than this asks for nothing. */
const SETTLE_MS = 60;

let tickets = 0;

async function picture(card: Card, ticket: number, redraw: boolean): Promise<Blob> {
  const kept = await bytes(commands.galleryThumbnail(card.id, ticket, redraw));
  if (kept.length > 0 || !card.particles) return new Blob([kept]);
  const drawn = new Uint8Array(await particleThumbnail(card.particles));
  // The cache is only a convenience: if it cannot be written, the picture is drawn again next time.
  commands.galleryKeepThumbnail(card.id, [...drawn]).catch(() => {});
  return new Blob([drawn]);
}

export function Thumbnail({ card }: { card: Card }) {
  const [address, setAddress] = useState<string | null>(null);
  // After one failure the cached file is taken to be damaged; after two, the card goes without.
  const [failures, setFailures] = useState(0);

  useEffect(() => {
    if (failures > 1) return;
    let [ticket, wanted, made] = [0, true, ''];
    const timer = setTimeout(async () => {
      ticket = ++tickets;
      const blob = await picture(card, ticket, failures > 0).catch(() => null);
      ticket = 0;
      if (!wanted) return;
      if (!blob) return setFailures(2);
      made = URL.createObjectURL(blob);
      setAddress(made);
    }, SETTLE_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
      URL.revokeObjectURL(made);
      if (ticket) commands.galleryCancelThumbnail(ticket);
    };
  }, [card.id, failures]);

  const fail = () => {
    setAddress(null);
    setFailures(failures + 1);
  };
  return (
    <span class="gallery-picture">
      {address && <img src={address} alt="" decoding="async" draggable={false} onError={fail} />}
      {failures > 1 && <ImageOff size={20} aria-hidden />}
    </span>
  );
}
