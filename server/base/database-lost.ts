/** The connection has gone, or its engine was deposed. A write that ends in this may have been committed all the same. */
export class DatabaseLost extends Error {}
