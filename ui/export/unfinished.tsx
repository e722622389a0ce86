// Videos that were stopped part of the way, to resume or discard.

import { signal } from '@preact/signals';
import { Play, Trash2 } from 'lucide-preact';
import { useEffect } from 'preact/hooks';
import { commands, events, isCancelled, type UnfinishedVideo } from '../backend';
import { makesVideos } from '../backend/platform';
import { Button, confirm, Note, Row, Section, toast } from '../kit';
import './unfinished.css';

const videos = signal<UnfinishedVideo[]>([]);

async function refresh() {
  videos.value = await commands.unfinishedVideos();
}

function done({ framesDone, frames }: UnfinishedVideo): string {
  return `${framesDone.toLocaleString('en')} of ${frames.toLocaleString('en')} frames`;
}

async function discard(video: UnfinishedVideo) {
  const text = `${done(video)} of ${video.name} are done, and will be deleted.`;
  if (!(await confirm({ title: 'Discard this video?', text, action: 'Discard', danger: true }))) return;
  await commands.discardVideo(video.path).finally(refresh);
}

events.exportEnded.listen(async ({ payload: { name, error } }) => {
  if (!makesVideos) return;
  await refresh();
  const video = videos.peek().findLast((video) => video.name === name);
  if (!video || !error || !isCancelled(error)) return;
  const action = { label: 'Discard', run: () => discard(video) };
  toast(`Kept ${done(video)}. Resume it under Export › Video.`, { action });
});

export function UnfinishedVideos() {
  useEffect(() => void refresh(), []);
  if (videos.value.length === 0) return null;
  return (
    <Section title="Unfinished">
      {videos.value.map((video) => (
        <div key={video.path} class="export-unfinished" title={video.path}>
          <p>{video.name}</p>
          <Note>
            {done(video)} · {video.size.width} × {video.size.height}
          </Note>
          <Row>
            <Button icon={Trash2} onClick={() => discard(video)}>
              Discard
            </Button>
            <Button icon={Play} onClick={() => commands.resumeVideo(video.path).finally(refresh)}>
              Resume
            </Button>
          </Row>
        </div>
      ))}
    </Section>
  );
}
