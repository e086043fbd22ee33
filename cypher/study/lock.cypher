// The writer's lock. A second transaction that runs this waits, on the uniqueness constraint, until the first ends.
CREATE (:VersehueLock {id: 1})
