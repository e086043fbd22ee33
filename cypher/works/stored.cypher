// What some works were made from. $ids
// include works/by_id
RETURN work {.id, .text, .word_counts, .digest, .columns} AS work
