// The game of yard.c in C#. Three goblins come round a low wall for a player, who stands and swings.
//
// Usage: Yard WORLD [TRACE]

using System;
using System.Collections.Generic;
using Skirmish;

internal static class Yard
{
    private const int FramesASecond = 50;

    private sealed class Body
    {
        public Vec2 Position;
        public float Facing;
        public bool Alive = true;
    }

    private static void Main(string[] args)
    {
        // Once: the creatures and the level.
        Vec2[] corners = { new Vec2(14, 6), new Vec2(15, 6), new Vec2(15, 14), new Vec2(14, 14) };
        var setup = new Setup { Seed = 1, Size = new Vec2(30, 20), Walls = new[] { new Wall { Corners = corners, Height = 1 } } };
        using (var world = World.Load(args.Length > 0 ? args[0] : "yard.yaml"))
        using (var battle = new Battle(world, setup))
        {
            if (args.Length > 1) battle.Record(args[1]);
            Play(battle);
        }
    }

    private static void Play(Battle battle)
    {
        // Whenever the game spawns somebody.
        var bodies = new Dictionary<uint, Body>();
        Func<string, string, Vec2, float, uint> spawn = (team, creature, at, facing) =>
        {
            uint unit = battle.Add(team, creature, at, facing);
            bodies[unit] = new Body { Position = at, Facing = facing };
            return unit;
        };
        uint player = spawn("heroes", "hero", new Vec2(5, 10), 0), slash = battle.FindAttack("sword", "slash");
        battle.SetDriven(player, true);
        for (int y = 8; y <= 12; y += 2) spawn("monsters", "goblin", new Vec2(25, y), 180);

        // In each frame: report, step and obey.
        const float seconds = 1f / FramesASecond;
        for (int frame = 0; frame < 30 * FramesASecond && bodies[player].Alive; frame++)
        {
            foreach (var pair in bodies) battle.Place(pair.Key, pair.Value.Position, pair.Value.Facing);
            if (frame % FramesASecond == 0) battle.Attack(player, slash);

            foreach (Command command in battle.Step(seconds))
            {
                Body body = bodies[command.Unit];
                body.Position.X += (float)(command.Velocity.X * seconds);
                body.Position.Y += (float)(command.Velocity.Y * seconds);
                body.Facing = command.Facing;
                body.Alive = command.Life == Life.Alive;
            }
            foreach (BattleEvent it in battle.Events())
            {
                if (it.Kind == EventKind.Hit)
                {
                    Console.WriteLine($"{battle.NameOf(Name.Unit, it.Unit)} hits {battle.NameOf(Name.Unit, it.Other)} for {it.Amount:0}");
                }
                else if (it.Kind == EventKind.Death)
                {
                    Console.WriteLine($"{battle.NameOf(Name.Unit, it.Unit)} dies");
                }
            }
        }
    }
}
