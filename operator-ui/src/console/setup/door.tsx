import { useEffect, useMemo, useState } from "preact/hooks";

import { Choices } from "../../shared/controls/choices";
import type { Link } from "../../shared/types";
import { capitalised } from "../../shared/wording";

/** As a picture, the code can run nothing. */
function Code({ svg }: { svg: string }) {
  const url = useMemo(() => URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" })), [svg]);
  useEffect(() => () => URL.revokeObjectURL(url), [url]);
  return <img class="code" src={url} alt="QR code of the address below" />;
}

interface Props {
  /** One for each of this machine's networks. */
  links: readonly Link[];
  reachable: boolean | undefined;
  error: string | undefined;
}

/** An address for another device to open. */
export function Door({ links, reachable, error }: Props) {
  const [host, setHost] = useState(location.host);
  const hostOf = ({ url }: Link) => new URL(url).host;
  const link = links.find((each) => hostOf(each) === host) ?? links[0];
  return (
    <>
      {link && links.length > 1 && (
        <Choices label="Network" choices={links.map(hostOf).map((id) => ({ id, label: id }))} chosen={hostOf(link)} onChoose={setHost} />
      )}
      {link && <Code svg={link.qr_svg} />}
      <p class="prose small muted address">{link?.url ?? capitalised(error ?? "")}</p>
      {reachable === false && (
        <p class="small warning">
          Only this machine can open it. For other devices, start Cyclorama with <code>--console</code> and this machine's network address.
        </p>
      )}
    </>
  );
}
