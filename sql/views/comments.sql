-- What the views and their columns mean.
COMMENT ON VIEW snippets IS 'An ingested text. The input''s other fields follow as further columns.';
COMMENT ON COLUMN snippets.snippet_id IS 'A 63-bit hash that identifies the snippet in any store.';
COMMENT ON COLUMN snippets.source_id IS 'The input''s own id, as text.';
COMMENT ON COLUMN snippets.timestamp IS 'When it was posted.';
COMMENT ON COLUMN snippets.content IS 'The text, as it came.';
COMMENT ON COLUMN snippets.author IS 'Who posted it.';
COMMENT ON COLUMN snippets.reposts IS 'How often it was reposted.';
COMMENT ON COLUMN snippets.followers IS 'The author''s number of followers.';
COMMENT ON COLUMN snippets.tags IS 'The tags that the input gave it.';
COMMENT ON COLUMN snippets.mentions IS 'The accounts that it mentions.';
COMMENT ON COLUMN snippets.extra IS 'The input''s other fields, as one object.';

COMMENT ON VIEW events IS 'An event, under its current id.';
COMMENT ON COLUMN events.event_id IS 'The start of the window of its birth, in UTC, and its number there.';
COMMENT ON COLUMN events.first_seen IS 'The time of its earliest snippet.';
COMMENT ON COLUMN events.last_seen IS 'The time of its latest snippet.';
COMMENT ON COLUMN events.detected_at IS 'The end of the window in which it was first reported.';
COMMENT ON COLUMN events.status IS 'new (born in the last window), active or closed.';
COMMENT ON COLUMN events.snippets IS 'How many snippets it has.';
COMMENT ON COLUMN events.keywords IS 'Its most telling words, best first.';
COMMENT ON COLUMN events.headline IS 'Its most central snippet, without links.';
COMMENT ON COLUMN events.summary IS 'The headline and up to two snippets that add to it, one a line.';
COMMENT ON COLUMN events.score IS 'Its rank among the events of one detector: higher is more notable.';

COMMENT ON VIEW event_snippets IS 'A snippet in an event.';
COMMENT ON COLUMN event_snippets.event_id IS 'The event''s current id.';
COMMENT ON COLUMN event_snippets.snippet_id IS 'The snippet, which may be in other events too.';

COMMENT ON VIEW event_examples IS 'One of an event''s most telling snippets, without copies.';
COMMENT ON COLUMN event_examples.event_id IS 'The event''s current id.';
COMMENT ON COLUMN event_examples.rank IS 'From 1, which gives the headline.';
COMMENT ON COLUMN event_examples.snippet_id IS 'The snippet.';

COMMENT ON VIEW event_places IS 'A place of an event.';
COMMENT ON COLUMN event_places.event_id IS 'The event''s current id.';
COMMENT ON COLUMN event_places.name IS 'The place''s name in the gazetteer.';
COMMENT ON COLUMN event_places.geonameid IS 'Its GeoNames id. NULL for a few informal areas.';
COMMENT ON COLUMN event_places.lat IS 'Degrees north.';
COMMENT ON COLUMN event_places.lon IS 'Degrees east.';
COMMENT ON COLUMN event_places.country IS 'The ISO 3166 two-letter code. NULL for seas and continents.';
COMMENT ON COLUMN event_places.is_main IS 'Whether this is where the event happened.';
COMMENT ON COLUMN event_places.confidence IS 'From 0 to 1.';

COMMENT ON VIEW event_tags IS 'A tag of an event.';
COMMENT ON COLUMN event_tags.event_id IS 'The event''s current id.';
COMMENT ON COLUMN event_tags.tag IS 'From the tag model, or else the stream''s hashtags.';
COMMENT ON COLUMN event_tags.confidence IS 'From 0 to 1.';

COMMENT ON VIEW event_aliases IS 'An id that an event has, or had before a merge.';
COMMENT ON COLUMN event_aliases.alias_id IS 'A present or former id.';
COMMENT ON COLUMN event_aliases.event_id IS 'The event''s current id.';

COMMENT ON VIEW timeline IS 'An event in a window, as that window saw it.';
COMMENT ON COLUMN timeline.window_start IS 'The start of the window.';
COMMENT ON COLUMN timeline.window_end IS 'The end of the window, which is not part of it.';
COMMENT ON COLUMN timeline.event_id IS 'The id that the event had then. Join it to event_aliases.alias_id.';
COMMENT ON COLUMN timeline.new_snippets IS 'Snippets that joined in this window, earlier ones included.';
COMMENT ON COLUMN timeline.total_snippets IS 'The event''s size at the end of the window.';
COMMENT ON COLUMN timeline.keywords IS 'Its keywords then.';
COMMENT ON COLUMN timeline.score IS 'Its score then.';

COMMENT ON VIEW boxes IS 'A live box in a window: a pair of words that stands for an event.';
COMMENT ON COLUMN boxes.window_start IS 'The start of the window.';
COMMENT ON COLUMN boxes.word_a IS 'One word of the pair.';
COMMENT ON COLUMN boxes.word_b IS 'The other word.';
COMMENT ON COLUMN boxes.event_id IS 'The id that the event had then. Join it to event_aliases.alias_id.';

COMMENT ON VIEW pair_counts IS 'A significant or tracked pair of words in a window.';
COMMENT ON COLUMN pair_counts.window_start IS 'The start of the window.';
COMMENT ON COLUMN pair_counts.word_a IS 'One word of the pair.';
COMMENT ON COLUMN pair_counts.word_b IS 'The other word.';
COMMENT ON COLUMN pair_counts.snippets IS 'How many snippets hold both.';

COMMENT ON VIEW rejects IS 'A record that could not be read.';
COMMENT ON COLUMN rejects.recorded_at IS 'When it was first met.';
COMMENT ON COLUMN rejects.file IS 'The file that holds it.';
COMMENT ON COLUMN rejects.position IS 'Its line or record number there.';
COMMENT ON COLUMN rejects.reason IS 'What is wrong with it.';

COMMENT ON VIEW runs IS 'A complete run.';
COMMENT ON COLUMN runs.recorded_at IS 'When it was published.';
COMMENT ON COLUMN runs.run_id IS 'Its number, from 1.';
COMMENT ON COLUMN runs.interval_start IS 'The start of the first window that it tracked.';
COMMENT ON COLUMN runs.interval_end IS 'The end of the last window tracked.';
COMMENT ON COLUMN runs.detector IS 'stories, pairs or segments.';
COMMENT ON COLUMN runs.rebuilt IS 'Whether changed settings made it rebuild all events.';
COMMENT ON COLUMN runs.files IS 'Inputs read.';
COMMENT ON COLUMN runs.records IS 'Records in those inputs.';
COMMENT ON COLUMN runs.new_snippets IS 'Records that became snippets.';
COMMENT ON COLUMN runs.duplicates IS 'Records that were already stored.';
COMMENT ON COLUMN runs.skipped IS 'Records that hold no text by design, such as likes.';
COMMENT ON COLUMN runs.rejected IS 'Records that could not be read.';
COMMENT ON COLUMN runs.events IS 'Events with a snippet in its windows.';
COMMENT ON COLUMN runs.ingest_seconds IS 'Time spent reading.';
COMMENT ON COLUMN runs.track_seconds IS 'Time spent detecting and describing.';
COMMENT ON COLUMN runs.publish_seconds IS 'Time spent writing timelines, the report and the feed.'
