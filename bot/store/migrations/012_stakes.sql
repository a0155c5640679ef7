-- A table now keeps how many people its server asked of a ranked game when it started.
UPDATE open_tables SET sitting = json_set(sitting, '$.ranked_people', coalesce((
    SELECT json_extract(choices, '$.ranked_people') FROM games JOIN servers USING (guild_id) WHERE games.id = game_id
), 2)) WHERE json_valid(sitting);
