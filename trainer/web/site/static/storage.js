// Mirrors one folder of Python's memory in IndexedDB. Only the blocks that changed are written, so a save costs
// the same in a store of any size, and each save is one transaction, so the files are always of one moment.

export const BLOCK = 16384;
const STORE = "blocks", HEAD = "head"; // blocks are keyed [file, number]; the head has the sizes and counts the saves

/** Another tab has saved since this one read the files. */
export class WriteConflict extends Error {}

const result = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

export class Mirror {
  #name; #database; #folder; #files;
  #head = { saves: 0, sizes: {} };
  #nodes = {}; // which file in memory each name stood for at the last save
  #changed = new Map(); // a file in memory, and the numbers of its unsaved blocks

  constructor(name) {
    this.#name = name;
  }

  /** Safari drops a connection while a tab sleeps, so each failure is followed by a new one. */
  async #transaction(mode, work) {
    try {
      if (!this.#database) {
        const opening = indexedDB.open(this.#name);
        opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
        this.#database = await result(opening);
      }
      const transaction = this.#database.transaction(STORE, mode, { durability: "strict" });
      const ended = new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      const working = work(transaction.objectStore(STORE)).catch((error) => {
        if (!transaction.error) transaction.abort();
        throw error;
      });
      return (await Promise.all([working, ended]))[0];
    } catch (error) {
      this.#database?.close();
      this.#database = null;
      throw error;
    }
  }

  /** The contents of each file, by name. */
  read() {
    return this.#transaction("readonly", async (store) => {
      this.#head = (await result(store.get(HEAD))) ?? this.#head;
      const files = {};
      for (const [name, size] of Object.entries(this.#head.sizes)) {
        files[name] = new Uint8Array(size);
        const range = IDBKeyRange.bound([name, 0], [name, Infinity]);
        for (const { start, bytes } of await result(store.getAll(range))) files[name].set(bytes, start);
      }
      return files;
    });
  }

  /** Puts the files that were read into `path`, and from then on notes what is written there. */
  mount(FS, path, files) {
    FS.mkdirTree(path);
    for (const [name, bytes] of Object.entries(files)) FS.writeFile(`${path}/${name}`, bytes, { canOwn: true });
    this.#folder = FS.lookupPath(path).node;
    this.#nodes = { ...this.#folder.contents };
    this.#files = () => Object.entries(this.#folder.contents).filter(
      ([name, node]) => FS.isFile(node.mode) && !name.endsWith("-shm"), // SQLite makes that one again
    );
    const mark = (node, from, to) => {
      if (node.parent !== this.#folder || node.name.endsWith("-shm")) return;
      const blocks = this.#changed.get(node) ?? this.#changed.set(node, new Set()).get(node);
      for (let block = Math.floor(from / BLOCK); block * BLOCK < to; block++) blocks.add(block);
    };
    const { node: nodeOperations, stream: streamOperations } = FS.filesystems.MEMFS.ops_table.file;
    const { write } = streamOperations, { setattr } = nodeOperations;
    streamOperations.write = (stream, buffer, offset, length, position, canOwn) => {
      mark(stream.node, Math.min(position, stream.node.usedBytes), position + length);
      return write(stream, buffer, offset, length, position, canOwn);
    };
    nodeOperations.setattr = (node, { size = node.usedBytes, ...others }) => {
      if (size !== node.usedBytes) mark(node, Math.min(size, node.usedBytes), Math.max(size, node.usedBytes));
      setattr(node, { size, ...others });
    };
  }

  /** Resolves once all that has been written so far is on the disk. Python must wait for that. After a failure, call it again. */
  async save() {
    const files = this.#files(), changed = this.#changed;
    const isNew = ([name, node]) => this.#nodes[name] !== node;
    if (!changed.size && !files.some(isNew) && files.length === Object.keys(this.#nodes).length) return;
    const head = { saves: this.#head.saves + 1, sizes: {} }, blocks = [];
    for (const [name, node] of files) {
      const size = (head.sizes[name] = node.usedBytes);
      for (const block of isNew([name, node]) ? Array(Math.ceil(size / BLOCK)).keys() : changed.get(node) ?? []) {
        const start = block * BLOCK;
        if (start < size) blocks.push([{ start, bytes: node.contents.slice(start, Math.min(start + BLOCK, size)) }, [name, block]]);
      }
    }
    await this.#transaction("readwrite", (store) => this.#write(store, head, blocks));
    changed.clear();
    this.#head = head;
    this.#nodes = Object.fromEntries(files);
  }

  async #write(store, head, blocks) {
    if (((await result(store.get(HEAD)))?.saves ?? 0) !== this.#head.saves) throw new WriteConflict();
    for (const [name, before] of Object.entries(this.#head.sizes)) {
      const size = head.sizes[name] ?? 0;
      if (size < before) store.delete(IDBKeyRange.bound([name, Math.ceil(size / BLOCK)], [name, Infinity]));
    }
    for (const block of blocks) store.put(...block);
    store.put(head, HEAD);
  }
}
