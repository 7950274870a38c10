-- Searches ignore letter case and accents.
CREATE OR REPLACE TEMP MACRO plain(text) AS lower(strip_accents(text));

CREATE OR REPLACE TEMP MACRO holds_all(text, words) AS
list_bool_and([contains(plain(text), plain(word)) FOR word IN words])
