export const ON_PAGE = 'project = @project AND selector = @selector AND page = @page';
export const ON_STEP = `${ON_PAGE} AND test = @test AND use = @use`;

/** Replacing gives the row a new id, so the highest id is the newest record. */
export const PUT_RECORD = `INSERT OR REPLACE INTO records (project, selector, page, test, use, shape, print, body)
  VALUES (@project, @selector, @page, @test, @use, @shape, @print, @body)`;

/** A second run on the same day and commit changes no row. */
export const USE_LOCATOR = `INSERT INTO locators VALUES (@project, @selector, @page, @day, @commit, @asWritten)
  ON CONFLICT DO UPDATE SET used_day = max(used_day, @day), green_commit = @commit, as_written = @asWritten
  WHERE used_day < @day OR green_commit IS NOT @commit OR as_written != @asWritten`;

export const DAY_MS = 86_400_000;

/** Use is kept to the day: finer would rewrite every row in every run. */
export const dayOf = (time: string): number => Math.floor(Date.parse(time) / DAY_MS);
