using System.Linq.Expressions;
using System.Reflection;
using System.Text.Json;
using GasMirror.Core;
using static System.Linq.Expressions.Expression;

namespace GasMirror.Tests.Parity;

/// <summary>What tools/parity/fields.go says that a dump holds of a type.</summary>
internal sealed record Shape(string Name, string Kind, Shape[] Fields, Shape? Entry = null, int Length = 0);

/// <summary>Checks each field of a struct of Go's against the member of that name. The checks are compiled once, since they run after most calls.</summary>
internal static class Fields
{
    private static readonly ParameterExpression TraceArgument = Parameter(typeof(Trace));

    private static readonly Dictionary<string, Shape> Shapes =
        JsonSerializer.Deserialize<Dictionary<string, Shape>>(Repo.Run(Repo.GoProgram("tools/parity"), "shapes").Output)!;

    private static class Compiled<T>
    {
        public static Action<Trace, T>? Check;
    }

    public static void Check<T>(Trace t, string goType, T subject)
    {
        Compiled<T>.Check ??= (Action<Trace, T>)Compile(typeof(T), Shapes[goType], goType.Split('.')[1].ToLowerInvariant());
        Compiled<T>.Check(t, subject);
    }

    public static Delegate Compile(Type type, Shape shape, string path)
    {
        ParameterExpression subject = Parameter(type);
        return Lambda(GetActionType(typeof(Trace), type), Checks(shape, subject, path), TraceArgument, subject).Compile();
    }

    private static Expression Checks(Shape shape, Expression value, string path)
    {
        switch (shape.Kind)
        {
            case "struct":
                return Block(shape.Fields.Select(field => Checks(field, Member(value, field.Name, path), $"{path}.{field.Name}")));
            case "array":
                return Block(Enumerable.Range(0, shape.Length).Select(i => Checks(shape.Entry!, Property(value, "Item", Constant(i)), $"{path}[{i}]")));
            case "slice":
                Type entry = value.Type.GetElementType() ?? value.Type.GenericTypeArguments[0];
                Expression span = value.Type.IsArray ? Convert(value, typeof(Span<>).MakeGenericType(entry)) : Property(value, "Span");
                Expression check = Constant(Compile(entry, shape.Entry!, path + "[i]"));
                return Expression.Call(typeof(Fields), nameof(CheckList), [entry], TraceArgument, span, check, Constant(path));
        }
        if (shape.Kind.Contains("int") && value.Type != typeof(Value)) value = Convert(value, typeof(long));
        return Expression.Call(TraceArgument, typeof(Trace).GetMethod(nameof(Trace.Check), [value.Type, typeof(string)])!, value, Constant(path));
    }

    /// <summary>Finds what C# has for a field of Go's.</summary>
    private static Expression Member(Expression owner, string name, string path) => (owner.Type.Name, name) switch
    {
        (nameof(Entity), "Prefix") => Expression.Call(Field(owner, name), nameof(Prefix.GUID), null, Constant(0UL)),
        (nameof(Private), "Delay") => Field(Field(owner, nameof(Private.Delay)), nameof(Delay.Ticks)),
        (nameof(Private), "DelayUntil") => Field(Field(owner, nameof(Private.Delay)), nameof(Delay.Until)),
        (nameof(AbilityInfo), "Requestable" or "Predicted") => Property(owner, "Is" + name),
        (nameof(AbilityInfo), "Range") => Property(owner, nameof(AbilityInfo.ExactRange)),
        (nameof(AbilityInfo), "LineOfSight") => Property(owner, nameof(AbilityInfo.NeedsLineOfSight)),
        _ when owner.Type.GetMember(name, BindingFlags.Instance | BindingFlags.Public | BindingFlags.IgnoreCase).Length > 0 => PropertyOrField(owner, name),
        _ => throw new MismatchException($"Go has {path}.{name}, which C#'s {owner.Type.Name} lacks. Add it, or tag it state:\"server\" in Go."),
    };

    private static void CheckList<T>(Trace t, Span<T> list, Action<Trace, T> check, string path)
    {
        string owner = t.Item;
        t.Check(list.Length, t.Explains ? path + ".Count" : "");
        for (int i = 0; i < list.Length; i++)
        {
            if (t.Explains) t.Item = NameOf(t.Rules, list[i]!, i, path) ?? owner;
            check(t, list[i]);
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
