-- One of an event's most telling snippets. Rank 1 gives the headline.
SELECT event_id, generate_subscripts(examples, 1) AS rank, unnest(examples) AS snippet_id FROM stored.events
