import { startPostgres } from "./servers";

/** One server for the tests that never stop it. Each of them has a database to itself. */
export default async function setUp() {
  const postgres = await startPostgres({ fsync: false });
  process.env.TEST_POSTGRES_URL = postgres.url;
  return () => postgres.remove();
}
