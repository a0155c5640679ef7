-- A saved rule set keeps all that the editor showed. Those saved before have NULL, which means the server's default.
ALTER TABLE saved_rules ADD COLUMN length TEXT;
ALTER TABLE saved_rules ADD COLUMN clock TEXT;
ALTER TABLE saved_rules ADD COLUMN pauses INTEGER;
