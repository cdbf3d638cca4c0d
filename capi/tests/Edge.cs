// Calls what the example does not, and checks the wrapper's enums and functions against the header.
//
// Usage: Edge HEADER

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text;
using System.Text.RegularExpressions;
using Skirmish;

internal static class Edge
{
    private static void Holds(bool holds, string what)
    {
        if (!holds) throw new Exception("it should be that " + what);
    }

    private static void Fails(Action call, Status status, string words)
    {
        try { call(); }
        catch (SkirmishException error)
        {
            Holds(error.Status == status && error.Message.Contains(words), $"`{error.Message}` says `{words}`");
            return;
        }
        Holds(false, $"a call fails with `{words}`");
    }

    private static void MatchesTheHeader(string header)
    {
        var enums = Regex.Matches(header, @"enum Skirmish(\w+)[^{;]*\{([^}]*)\}").Cast<Match>().ToList();
        Holds(enums.Count > 0, "the header has enums");
        foreach (Match found in enums)
        {
            Type type = typeof(Battle).Assembly.GetType("Skirmish." + found.Groups[1].Value, true);
            var codes = Regex.Matches(found.Groups[2].Value, @"(\w+) = (\d+),").Cast<Match>();
            var own = Enum.GetNames(type).Select(name => $"SKIRMISH{type.Name}{name}={(uint)Enum.Parse(type, name)}".ToUpperInvariant());
            Holds(own.SequenceEqual(codes.Select(it => it.Groups[1].Value.Replace("_", "") + "=" + it.Groups[2].Value)), $"{type} matches");
        }
        foreach (Match found in Regex.Matches(header, @"(skirmish_\w+)\("))
        {
            const BindingFlags any = BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;
            Holds(typeof(Native).GetMethod(found.Groups[1].Value, any) != null, $"{found.Groups[1]} is wrapped");
        }
    }

    private static World Parse(int health)
    {
        const string arms = "weapons: {claw: {attacks: {rake: {shape: {circle: {radius: 2}}, damage: 5}}}}";
        string yaml = "include: [arms.yaml]\narena: {doors: {gate: {at: [20, 20], size: [1, 2]}}}\n"
            + $"creatures: {{鬼: {{health: {health}, weapons: [claw]}}}}\nteams: {{red: {{}}, blue: {{}}}}";
        var others = new Dictionary<string, byte[]> { { "arms.yaml", Encoding.UTF8.GetBytes(arms) } };
        return World.Parse("game.yaml", Encoding.UTF8.GetBytes(yaml), others);
    }

    private static void Main(string[] args)
    {
        MatchesTheHeader(File.ReadAllText(args[0]));
        var battle = new Battle(Parse(50), new Setup { Hits = Hits.Host });
        Fails(() => battle.Add("red", "鬼神", new Vec2(5, 5), 0), Status.NoSuchName, "`鬼神`");
        Fails(() => battle.Add(null, "鬼", new Vec2(5, 5), 0), Status.Null, "`team` is null");
        uint red = battle.Add("red", "鬼", new Vec2(5, 5), 0), blue = battle.Add("blue", "鬼", new Vec2(6, 5), 180);
        uint rake = battle.FindAttack("claw", "rake");
        Fails(() => battle.Place(red, new Vec2(float.NaN, 5), 0), Status.BadValue, "NaN");
        Holds(battle.NameOf(Name.Unit, blue) == "鬼-2", "a name comes back whole");

        battle.Give(red, Order.Crouch);
        battle.Hit(red, blue, rake, 7);
        battle.SetHealth(blue, 43);
        battle.SetDoor("gate", true);
        Command[] commands = battle.Step(2).ToArray();
        Holds(commands[0].Posture == Posture.Crouching && !commands[0].Attack.Happens, "red only crouches");
        Holds(commands[1].Release.Target == red && commands[1].Health == 43, "blue strikes back");
        Holds(battle.Events().Any(it => it.Kind == EventKind.Door && it.Amount == 1), "the gate opens");

        Fails(() => battle.SetWalls(new[] { new Wall { Corners = new Vec2[2] } }), Status.BadWorld, "wall 0");
        battle.SetWalls(new[] { new Wall { Corners = new[] { new Vec2(1, 1), new Vec2(2, 1), new Vec2(2, 2) } } });
        byte[] saved = battle.Save();
        battle.Remove(red);
        Holds(battle.Units().SequenceEqual(new[] { blue }), "red is gone");
        Holds(battle.Restore(saved) && battle.Units().Length == 2, "red is back");
        Holds(battle.Reload(Parse(100)), "a number is carried over whole");
        UnitState state = battle.Unit(blue);
        Holds(state.Health == 86 && state.MaxHealth == 100 && state.Life == Life.Alive, "blue keeps its share");

        battle.Dispose();
        battle.Dispose();
        Fails(() => battle.Step(0.1f), Status.Stale, "has been freed");
    }
}
