/**
 * The connection was lost, or another engine took the lease. A write that throws this may still have been committed.
 */
export class DatabaseLost extends Error {}
