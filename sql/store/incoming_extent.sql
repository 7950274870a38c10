-- The earliest and latest time among the incoming snippets.
SELECT epoch_us(min(timestamp)) AS earliest, epoch_us(max(timestamp)) AS latest FROM incoming
