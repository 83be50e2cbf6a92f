// IndexedDB, with promises.

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
export const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/**
 * Returns a function that does some work in one transaction, and returns once that is complete.
 * @param {string} name of the database
 * @param {string[]} stores whose values have their key as `id`
 * @returns {<T>(mode: IDBTransactionMode, work: (...stores: IDBObjectStore[]) => Promise<T>) => Promise<T>}
 */
export function transactions(name, stores) {
  /** @type {Promise<IDBDatabase> | undefined} */
  let connection;

  async function connect() {
    const request = indexedDB.open(name, 1);
    request.onupgradeneeded = () =>
      stores.forEach((store) => request.result.createObjectStore(store, { keyPath: "id" }));
    const database = await resultOf(request);
    database.onversionchange = database.onclose = () => {
      database.close();
      connection = undefined;
    };
    return database;
  }

  return async (mode, work) => {
    connection ??= connect();
    const database = await connection.catch((error) => {
      connection = undefined;
      throw error;
    });
    const transaction = database.transaction(stores, mode);
    const completion = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const [result] = await Promise.all([work(...stores.map((store) => transaction.objectStore(store))), completion]);
    return result;
  };
}
