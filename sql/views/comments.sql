-- What the views and their columns mean.
COMMENT ON VIEW events IS 'An event, under its current id.'
