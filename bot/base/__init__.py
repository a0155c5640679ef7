"""What everything else stands on: the database, settings, time, workers, languages and logs."""
