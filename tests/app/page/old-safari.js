// Takes from Chromium what Safari 16.4 lacks, by MDN's browser-compat-data, before a page's scripts run.
{
  const iterator = Object.getPrototypeOf(Object.getPrototypeOf([].values()));
  const newer = [
    [globalThis, "Iterator Float16Array Temporal DisposableStack AsyncDisposableStack URLPattern Highlight"],
    [globalThis, "requestIdleCallback cancelIdleCallback scheduler navigation cookieStore CloseWatcher"],
    [globalThis, "showOpenFilePicker showSaveFilePicker showDirectoryPicker"],
    [iterator, "drop every filter find flatMap forEach map reduce some take toArray includes join"],
    [Object, "groupBy"],
    [Map, "groupBy"],
    [Map.prototype, "getOrInsert getOrInsertComputed"],
    [WeakMap.prototype, "getOrInsert getOrInsertComputed"],
    [Set.prototype, "union intersection difference symmetricDifference isSubsetOf isSupersetOf isDisjointFrom"],
    [Promise, "withResolvers try"],
    [Math, "f16round sumPrecise"],
    [RegExp, "escape"],
    [Error, "isError"],
    [JSON, "rawJSON isRawJSON"],
    [ArrayBuffer.prototype, "transfer transferToFixedLength detached"],
    [Uint8Array, "fromBase64 fromHex"],
    [Uint8Array.prototype, "toBase64 toHex setFromBase64 setFromHex"],
    [URL, "parse canParse"],
    [URLSearchParams.prototype, "size"],
    [AbortSignal, "any"],
    [Response, "json"],
    [Response.prototype, "bytes"],
    [Blob.prototype, "bytes"],
    [ReadableStream, "from"],
    [ReadableStream.prototype, "values"],
    [Document.prototype, "startViewTransition"],
    [Element.prototype, "setHTML setHTMLUnsafe getHTML moveBefore"], // checkVisibility stays: tests use it
    [HTMLElement.prototype, "popover showPopover hidePopover togglePopover"],
    [HTMLDialogElement.prototype, "requestClose closedBy"],
    [CanvasRenderingContext2D.prototype, "reset filter"],
  ];
  for (const [holder, names] of newer) {
    for (const name of names.split(" ")) delete holder[name];
  }
  delete ReadableStream.prototype[Symbol.asyncIterator];

  // As in a private window.
  for (const name of ["put", "add"]) {
    const store = IDBObjectStore.prototype[name];
    IDBObjectStore.prototype[name] = function (value, key) {
      if (value instanceof Blob) throw new DOMException("Cannot store a Blob", "UnknownError");
      return store.call(this, value, key);
    };
  }
}
