using System.Linq.Expressions;
using System.Reflection;
using System.Text.Json;
using GasMirror.Core;
using static System.Linq.Expressions.Expression;

namespace GasMirror.Tests.Parity;

/// <summary>
/// Checks every field of a world. tools/parity/state.go says which there are, and each is found here by its name.
/// The checks are compiled once, since they run after most calls.
/// </summary>
internal static class StateDump
{
    internal enum Kind { Number, Prefix, Struct, Array, Slice }

    internal sealed record Shape(string Name, Kind Kind, Shape[] Fields, Shape? Entry = null, int Length = 0);

    private sealed record Shapes(Shape Entity, Shape Object);

    internal delegate void Checker<T>(Trace t, Tables rules, T subject);

    private static readonly ParameterExpression TraceArgument = Parameter(typeof(Trace)), RulesArgument = Parameter(typeof(Tables));

    private static readonly Lazy<(Checker<Entity> Entity, Checker<WorldObject> Object)> Checkers = new(() =>
    {
        Shapes shapes = JsonSerializer.Deserialize<Shapes>(Repo.Run(Repo.GoProgram("tools/parity"), "shapes").Output)!;
        return (Compile<Entity>(shapes.Entity, "entity"), Compile<WorldObject>(shapes.Object, "object"));
    });

    public static void Check(Trace t, World world)
    {
        t.Check(world.Tick);
        t.Check(world.Entities.Count);
        t.Check(world.Objects.Count);
        foreach (Entity entity in world.Entities)
        {
            t.Entity = entity.ID;
            Checkers.Value.Entity(t, world.Rules, entity);
        }
        t.Entity = 0;
        foreach (WorldObject obj in world.Objects)
        {
            t.Item = world.Rules.Objects[obj.Def].Name;
            Checkers.Value.Object(t, world.Rules, obj);
        }
    }

    public static Checker<T> Compile<T>(Shape shape, string path) => (Checker<T>)Compile(typeof(T), shape, path);

    private static Delegate Compile(Type type, Shape shape, string path)
    {
        ParameterExpression subject = Parameter(type);
        return Lambda(typeof(Checker<>).MakeGenericType(type), Checks(shape, subject, path), TraceArgument, RulesArgument, subject).Compile();
    }

    private static Expression Checks(Shape shape, Expression value, string path)
    {
        switch (shape.Kind)
        {
            case Kind.Struct:
                return Block(shape.Fields.Select(field => Checks(field, Member(value, field.Name, path), $"{path}.{field.Name}")));
            case Kind.Array:
                return Block(Enumerable.Range(0, shape.Length).Select(i => Checks(shape.Entry!, Property(value, "Item", Constant(i)), $"{path}[{i}]")));
            case Kind.Slice:
                Type entry = value.Type.GetElementType() ?? value.Type.GenericTypeArguments[0];
                Expression check = Constant(Compile(entry, shape.Entry!, path + "[i]"));
                return Expression.Call(typeof(StateDump), nameof(CheckList), [entry], TraceArgument, RulesArgument, value, check, Constant(path));
            case Kind.Prefix:
                return CheckOne(Expression.Call(value, nameof(Prefix.GUID), null, Constant(0UL)), path);
            default:
                return CheckOne(value.Type == typeof(Value) || value.Type == typeof(bool) ? value : Convert(value, typeof(long)), path);
        }
    }

    private static Expression CheckOne(Expression value, string path) =>
        Expression.Call(TraceArgument, typeof(Trace).GetMethod(nameof(Trace.Check), [value.Type, typeof(string)])!, value, Constant(path));

    /// <summary>Finds what C# has for a field of Go's.</summary>
    private static Expression Member(Expression owner, string name, string path) => (owner.Type.Name, name) switch
    {
        (nameof(Private), "Delay") => Field(Field(owner, nameof(Private.Delay)), nameof(Delay.Ticks)),
        (nameof(Private), "DelayUntil") => Field(Field(owner, nameof(Private.Delay)), nameof(Delay.Until)),
        _ when owner.Type.GetMember(name, BindingFlags.Instance | BindingFlags.Public).Length > 0 => PropertyOrField(owner, name),
        _ => throw new MismatchException($"Go has {path}.{name}, which C#'s {owner.Type.Name} lacks. Add it, or tag it state:\"server\" in Go."),
    };

    private static void CheckList<T>(Trace t, Tables rules, T[] list, Checker<T> check, string path) => CheckEntries(t, rules, list, check, path);

    private static void CheckList<T>(Trace t, Tables rules, Slice<T> list, Checker<T> check, string path) where T : struct =>
        CheckEntries(t, rules, list.Span, check, path);

    private static void CheckEntries<T>(Trace t, Tables rules, Span<T> list, Checker<T> check, string path)
    {
        string owner = t.Item;
        t.Check(list.Length, t.Explains ? path + ".Count" : "");
        for (int i = 0; i < list.Length; i++)
        {
            if (t.Explains) t.Item = NameOf(rules, list[i]!, i, path) ?? owner;
            check(t, rules, list[i]);
        }
        t.Item = owner;
    }

    private static string? NameOf(Tables rules, object entry, int index, string path) => entry switch
    {
        Attr => rules.Attributes[index].Name,
        Effect effect => rules.Effects[effect.Def].Name,
        Running running => rules.Abilities[running.Ability].Name,
        TagCooldown held => rules.Tags[held.Tag].Name,
        AbilityCharges held => rules.Abilities[held.Ability].Name,
        _ => path == "entity.Tags" ? rules.Tags[index].Name : null,
    };
}
