import { type ToolContext, ToolError } from '../tool.ts';
import { hostAction, isWeb, type Locate, locateHost, type Place, shortAddress } from './address.ts';

/** Nothing was sent to `url`. The message tells the model how to go on. */
export class Refused extends ToolError {
  readonly url: URL;

  constructor(url: URL, why: string) {
    super(`The page leads to ${shortAddress(url)} which was not requested: ${why}`);
    this.url = url;
  }
}

const UNAPPROVED = 'its host is not approved. To go there, call again with that URL, and the user will be asked.';
const INWARD = 'a public page may not lead into the local network. If the task needs it, call again with that URL.';

/** Decides where one fetch, or one browser, may connect. */
export class Reach {
  readonly #locate: Locate;
  readonly #approved = new Set<string>();
  /** A name keeps its first answer, or a public page could turn its own host into a local one. */
  readonly #places = new Map<string, Promise<Place>>();
  #allows: ToolContext['allows'] = () => Promise.resolve(false);
  #wentPublic = false;

  constructor(locate: Locate = locateHost) {
    this.#locate = locate;
  }

  /** Begins anew at an address that has passed the gate. No earlier page may still be running. */
  start(url: URL, allows: ToolContext['allows']): void {
    this.#approved.add(url.host);
    this.#allows = allows;
    this.#wentPublic = false;
  }

  /** The first address, a redirect, a link or a popup. */
  async page(url: URL): Promise<Place> {
    await this.#requireApproval(url);
    const place = await this.#find(url);
    if (this.isBarred(place)) throw new Refused(url, INWARD);
    this.#wentPublic ||= !place.local;
    return place;
  }

  /** A frame is read like a page. A public one inside a local page would share that page's reach. */
  async frame(url: URL): Promise<Place> {
    await this.#requireApproval(url);
    const place = await this.#find(url);
    if (place.local === this.#wentPublic) throw new Refused(url, 'local and public pages may not frame each other.');
    return place;
  }

  /** A script, style, image or request of a page. Few pages work without other public hosts, so those are free. */
  async resource(url: URL): Promise<Place> {
    const place = await this.#find(url);
    if (this.isBarred(place)) throw new Refused(url, INWARD);
    if (place.local) await this.#requireApproval(url);
    return place;
  }

  isBarred(place: Place): boolean {
    return place.local && this.#wentPublic;
  }

  async #requireApproval(url: URL): Promise<void> {
    if (!isWeb(url)) throw new Refused(url, 'only http and https are followed.');
    if (!this.#approved.has(url.host) && !(await this.#allows(hostAction(url)))) throw new Refused(url, UNAPPROVED);
  }

  #find({ hostname }: URL): Promise<Place> {
    const known = this.#places.get(hostname);
    if (known) return known;
    const place = this.#locate(hostname);
    this.#places.set(hostname, place);
    place.catch(() => this.#places.delete(hostname));
    return place;
  }
}
