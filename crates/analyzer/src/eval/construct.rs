//! Making a value of a declared type: conversions, containers and objects.

use std::sync::Arc;

use super::state::{Operand, Place};
use super::{Frame, Machine};
use crate::cpp::ast::{Class, Expr, Function, Symbol, Type};
use crate::platform::dtype_with_code;
use crate::symbolic::*;

#[derive(PartialEq)]
pub(super) enum Family {
    Sequence,
    Map,
    Tuple,
    Text,
    Integer,
    Real,
    Bool,
    Dtype,
    Other,
}

pub(super) fn family(ty: &Type) -> Family {
    match &*ty.name {
        _ if ty.extent.is_some() => Family::Sequence,
        "char" if ty.pointers == 1 => Family::Text,
        _ if ty.pointers > 0 => Family::Other,
        "vector" | "initializer_list" | "array" | "set" | "unordered_set" | "deque" | "list" | "FVector"
        | "SmallVector" | "Shape" | "ShapeVector" => Family::Sequence,
        "map" | "unordered_map" => Family::Map,
        "pair" | "tuple" => Family::Tuple,
        "string" | "string_view" | "AscendString" => Family::Text,
        "float" | "double" => Family::Real,
        "bool" => Family::Bool,
        "DataType" => Family::Dtype,
        name if name == "size_t"
            || ["int", "uint", "unsigned", "long", "short"].iter().any(|start| name.starts_with(start)) =>
        {
            Family::Integer
        }
        _ => Family::Other,
    }
}

impl Machine<'_> {
    /// The type with template parameters and aliases replaced.
    pub(super) fn resolve(&mut self, ty: &Type) -> Type {
        let mut ty = ty.clone();
        for _ in 0..4 {
            if family(&Type::named(&ty.name)) != Family::Other || &*ty.name == "auto" {
                break;
            }
            let generic =
                self.frame().generics.iter().find(|(param, _)| *param == ty.name).map(|(_, bound)| bound.clone());
            let files = self.visible_files();
            let Some(target) = generic.or_else(|| self.scope.alias(&files, &ty.name)) else { break };
            ty = Type {
                name: target.name,
                args: target.args,
                pointers: ty.pointers.saturating_add(target.pointers),
                ..ty
            };
        }
        ty
    }

    pub(super) fn initialize(&mut self, ty: &Type, init: Option<&Expr>) -> Term {
        match init {
            Some(Expr::Braces(args) | Expr::Arguments(args)) => {
                let args = args.iter().map(|arg| self.operand(arg)).collect();
                self.construct(ty, args, matches!(init, Some(Expr::Braces(_))))
            }
            Some(value) => {
                let value = self.eval(value);
                self.convert(ty, value)
            }
            None => match family(&self.resolve(ty)) {
                Family::Integer | Family::Real | Family::Bool | Family::Dtype => {
                    unknown("a variable is read before it is set")
                }
                _ => self.construct(ty, Vec::new(), false),
            },
        }
    }

    pub(super) fn convert(&mut self, ty: &Type, value: Term) -> Term {
        if &*ty.name == "auto" {
            return value;
        }
        let ty = self.resolve(ty);
        match (family(&ty), value.parts()) {
            (Family::Sequence | Family::Tuple, (Op::List, items)) if items.iter().all(|item| !item.is(&Op::List)) => {
                value
            }
            (Family::Sequence | Family::Map | Family::Tuple | Family::Other, (Op::List, items)) if ty.pointers == 0 => {
                let files = self.visible_files();
                if family(&ty) == Family::Other && self.scope.class(&files, &ty.name).is_none() {
                    return value;
                }
                self.construct(&ty, items.iter().cloned().map(Operand::Value).collect(), true)
            }
            (Family::Integer | Family::Real | Family::Bool | Family::Dtype, (Op::List, [only])) => only.clone(),
            (Family::Integer, _) => apply("int", vec![value]),
            (Family::Real, _) => apply("float", vec![value]),
            (Family::Bool, _) => truth(&value),
            (Family::Dtype, (Op::Int(code), _)) => dtype_with_code(*code).map_or(value, |name| enumerator(&name)),
            _ => value,
        }
    }

    pub(super) fn construct(&mut self, ty: &Type, args: Vec<Operand>, braces: bool) -> Term {
        let ty = self.resolve(ty);
        let values = self.load_all(&args);
        let argument_type = |at: usize| ty.args.get(at).cloned().unwrap_or_else(|| Type::named("auto"));
        match (family(&ty), &values[..]) {
            (Family::Sequence, _) => self.construct_sequence(&ty, &values, braces),
            (Family::Map, [other]) if other.is(&Op::Map) => other.clone(),
            (Family::Map, [entries]) if !braces && entries.is(&Op::List) => Term::raw(Op::Map, entries.args().to_vec()),
            (Family::Map, entries) if entries.iter().all(|entry| entry.is(&Op::List) && entry.args().len() == 2) => {
                let entry = |entry: &Term| {
                    list(vec![entry.args()[0].clone(), self.convert(&argument_type(1), entry.args()[1].clone())])
                };
                Term::raw(Op::Map, entries.iter().map(entry).collect())
            }
            (Family::Tuple, [other]) => other.clone(),
            (Family::Tuple, _) => list(
                values.into_iter().enumerate().map(|(at, value)| self.convert(&argument_type(at), value)).collect(),
            ),
            (Family::Text, []) if ty.pointers == 0 => text(""),
            (Family::Bool, []) => boolean(false),
            (Family::Integer | Family::Real | Family::Dtype, []) => self.convert(&ty, int(0)),
            (_, []) if ty.pointers > 0 => null(),
            (Family::Other, _) if ty.pointers == 0 => self.construct_object(&ty, args, &values),
            (_, [only]) => self.convert(&ty, only.clone()),
            _ => unknown(&format!("this way to make a {} is not followed", ty.name)),
        }
    }

    fn construct_sequence(&mut self, ty: &Type, values: &[Term], braces: bool) -> Term {
        let (element, extent) = match (&ty.extent, &*ty.name, &ty.args[..]) {
            (Some(extent), ..) => (Type { extent: None, ..ty.clone() }, Some((**extent).clone())),
            (_, "array", [element, size]) => {
                (element.clone(), Some(size.extent.clone().map_or_else(|| Expr::name(&size.name), |size| *size)))
            }
            (_, _, [element, ..]) => (element.clone(), None),
            _ => (Type::named("int64_t"), None),
        };
        let nested = element.pointers == 0
            && !matches!(
                family(&self.resolve(&element)),
                Family::Integer | Family::Real | Family::Bool | Family::Dtype | Family::Text
            )
            && &*element.name != "Format";
        let items = match values {
            [other] if (is_sequence(other) || other.is_unknown()) && !(braces && nested) && ty.extent.is_none() => {
                return if other.is(&Op::List) { self.convert(ty, other.clone()) } else { other.clone() };
            }
            [from, to] if from.is(&Op::Cursor) || to.is(&Op::Cursor) => return self.between(from, to),
            [count] if !braces => return repeat(&self.construct(&element, Vec::new(), true), count),
            [count, value] if !braces => return repeat(value, count),
            [literal] if literal.as_str().is_some() && &*ty.name == "char" && ty.pointers == 0 => {
                return literal.clone();
            }
            items => items,
        };
        let convert = |item: &Term| {
            if item.is(&Op::List) && nested { self.convert(&element, item.clone()) } else { item.clone() }
        };
        let mut items: Vec<Term> = items.iter().map(convert).collect();
        if let Some(size) = extent.map(|extent| self.eval(&extent)).filter(|size| !size.is(&Op::Null)) {
            let filler = if braces || nested { self.construct(&element, Vec::new(), true) } else { unset() };
            match size.as_int() {
                Some(size @ 0..20_000) => items.resize(items.len().max(size as usize), filler),
                _ if items.len() <= 1 && items.iter().all(|item| *item == filler) => return repeat(&filler, &size),
                _ => {}
            }
        }
        list(items)
    }

    /// The elements from one iterator to another.
    pub(super) fn between(&mut self, from: &Term, to: &Term) -> Term {
        let ((Op::Cursor, [base, from]), (Op::Cursor, [_, to])) = (from.parts(), to.parts()) else {
            return unknown("a range of unknown iterators is read");
        };
        slice(&self.object_value(base.clone()), from, to)
    }

    fn construct_object(&mut self, ty: &Type, args: Vec<Operand>, values: &[Term]) -> Term {
        let files = self.visible_files();
        match (self.scope.class(&files, &ty.name), values) {
            (_, [other]) if matches!(other.op(), Op::Record(class) if *class == ty.name) => other.clone(),
            (Some(class), _) => {
                let place = self.allocate(Term::leaf(Op::Record(class.name.clone())));
                self.build(&class, &place, args);
                self.state.load(&place)
            }
            (None, _) if &*ty.name == "PlatformAscendC" => platform_value(),
            (None, _) if &*ty.name == "OpAICoreConfig" => Term::leaf(Op::Record(ty.name.clone())),
            (None, [only]) if matches!(&*ty.name, "auto" | "unique_ptr" | "shared_ptr" | "Format") => only.clone(),
            (None, _) if &*ty.name == "auto" => list(values.to_vec()),
            _ => unknown(&format!("the type {} is not defined in the repository", ty.name)),
        }
    }

    /// Constructs `class` in `place`, which may hold an object of a derived class.
    pub(super) fn build(&mut self, class: &Arc<Class>, place: &Place, args: Vec<Operand>) {
        let constructors = self.methods_of(class, &class.name);
        let constructor = self.choose(&constructors, &args);
        let site = crate::cpp::source::Site::line(&class.file, 1);
        if let Some(constructor) = constructor {
            self.invoke(&constructor, &constructors, args, |frame| frame.this = Some(place.clone()));
            return;
        }
        let frame = Frame { this: Some(place.clone()), ..Frame::at(site, vec![class.name.clone()]) };
        self.in_frame(frame, |machine| {
            // Arguments go to the fields of an aggregate, and to the base of a class that inherits its constructors.
            let (inherited, members) = if class.bases.is_empty() { (Vec::new(), args) } else { (args, Vec::new()) };
            machine.build_parts(class, place, &[], &inherited);
            for (field, value) in class.fields.iter().zip(members) {
                let value = machine.convert(&field.ty, machine.load(&value));
                machine.state.store(&place.field(&field.name), value);
            }
            null()
        });
    }

    /// Runs what comes before a constructor's body.
    pub(super) fn run_initializers(&mut self, constructor: &Function) {
        let files = self.visible_files();
        if let (Some(class), Some(place)) = (self.scope.class(&files, &constructor.name), self.frame().this.clone()) {
            self.build_parts(&class, &place, &constructor.initializers, &[]);
        }
    }

    fn build_parts(&mut self, class: &Class, place: &Place, given: &[(Symbol, Vec<Expr>)], inherited: &[Operand]) {
        let given_for = |name: &Symbol| given.iter().find(|(target, _)| target == name).map(|(_, args)| args);
        for base in &class.bases {
            let files = self.visible_files();
            let args = given_for(base)
                .map_or_else(|| inherited.to_vec(), |args| args.iter().map(|arg| self.operand(arg)).collect());
            match self.scope.class(&files, base).filter(|found| found.name != class.name) {
                Some(base) => self.build(&base, place, args),
                // The toolkit's base classes for tiling keep the context in this field.
                None => {
                    if let Some(context) =
                        args.first().map(|arg| self.load(arg)).filter(|arg| *arg == super::context::handle())
                    {
                        self.state.store(&place.field("context_"), context);
                    }
                }
            }
        }
        for field in &class.fields {
            let value = match given_for(&field.name) {
                // A reference is kept as a pointer, which member access sees through.
                Some(args) if field.ty.is_reference && !field.ty.is_const && args.len() == 1 => {
                    let target = self.operand(&args[0]);
                    self.place_of(target).pointer()
                }
                Some(args) => self.initialize(&field.ty, Some(&Expr::Arguments(args.clone()))),
                None => self.initialize(&field.ty, field.init.as_ref()),
            };
            self.state.store(&place.field(&field.name), value);
        }
    }
}
