-- From the detectors' numbers to the times and ids that users see.
CREATE OR REPLACE TEMP MACRO start_of(window_no) AS make_timestamptz(CAST(window_no AS bigint) * $size + $offset);

CREATE OR REPLACE TEMP MACRO birth_window(event) AS
(event - (event & ($events_per_window - 1))) // $events_per_window;

-- 20190717-0300-2 is the second event born in the window that starts then, in UTC.
CREATE OR REPLACE TEMP MACRO id_of(event) AS
strftime(make_timestamp(birth_window(event) * $size + $offset), '%Y%m%d-%H%M-')
|| ((event & ($events_per_window - 1)) + 1)
