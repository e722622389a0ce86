import { FolderSearch, Import } from 'lucide-preact';
import { type Choice, commands, type Imported } from '../backend';
import { isMobile } from '../backend/platform';
import { Button, Dialog, messageOf, Note, Section } from '../kit';
import { asking, findFormulas, goTo, showImported, summary } from './opening';
import './gallery.css';

/** A longer list would be slow to draw, and nobody reads it. */
const MOST_LINES = 500;

function close() {
  asking.value = null;
}

export function Lines({ title, lines }: { title?: string; lines: string[] }) {
  if (lines.length === 0) return null;
  return (
    <Section title={title}>
      <ul class="gallery-lines">
        {lines.slice(0, MOST_LINES).map((line, index) => (
          <li key={index}>{line}</li>
        ))}
        {lines.length > MOST_LINES && <li>…and {lines.length - MOST_LINES} more.</li>}
      </ul>
    </Section>
  );
}

function Choices({ file, choices }: { file: string; choices: Choice[] }) {
  const drawable = choices.map((choice, index) => ({ ...choice, index })).filter(({ refusal }) => refusal === null);
  const refused = choices.flatMap(({ name, refusal }) => (refusal ? [`${name}: ${refusal}.`] : []));
  const lacking = choices.filter(({ lacksFormula }) => lacksFormula).length;
  const importAll = (
    <Button icon={Import} variant="primary" onClick={() => commands.importOffered(file).then(showImported)}>
      Add {drawable.length === 1 ? 'it' : `all ${drawable.length}`} to the gallery
    </Button>
  );
  return (
    <Dialog title={file} onClose={close} wide footer={drawable.length > 0 && importAll}>
      {drawable.length + lacking === 0 && (
        <Note tone="error">Cardioid can draw none of its {choices.length} entries.</Note>
      )}
      {lacking > 0 && (
        <Section>
          <Note>
            {lacking === 1 ? 'One entry needs a formula' : `${lacking} entries need formulas`} from a .frm file.
          </Note>
          {!isMobile && (
            <Button icon={FolderSearch} onClick={findFormulas}>
              Choose the folder of formulas…
            </Button>
          )}
        </Section>
      )}
      <div class="gallery-choices">
        {drawable.map(({ name, notes, index }) => (
          <Button
            key={index}
            onClick={async () => {
              close();
              await goTo(await commands.openOffered(index), notes);
            }}
          >
            <span>{name || `Entry ${index + 1}`}</span>
          </Button>
        ))}
      </div>
      <Lines title="Cannot be drawn" lines={refused} />
    </Dialog>
  );
}

function Report({ imported }: { imported: Imported }) {
  return (
    <Dialog title={summary(imported)} onClose={close} wide>
      <Lines title="Refused" lines={imported.refused.map(messageOf)} />
      <Lines title="Notes" lines={imported.notes.map(messageOf)} />
    </Dialog>
  );
}

/** The entries of a file that holds several, or what an import left out. */
export function OpenDialog() {
  const shown = asking.value;
  if (!shown) return null;
  return shown.kind === 'choices' ? <Choices {...shown} /> : <Report imported={shown.imported} />;
}
